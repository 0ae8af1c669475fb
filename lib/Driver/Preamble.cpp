#include "Driver/Preamble.h"

#include "Driver/Analyse.h"
#include "Support/Strings.h"
#include "Toolchain/Flags.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace atomcheck {

/// Reading one of these twice is the same as reading it once. That cannot be said of a project's
/// own header, nor of `<assert.h>`, so a preamble stops there.
static bool isGuarded(StringRef Header) {
  return !Header.contains("assert") &&
         (Header.starts_with("hip/") || Header.starts_with("cuda") || Header.starts_with("cub/") ||
          Header.starts_with("thrust/") || Header.starts_with("rocprim/") ||
          Header.starts_with("hipcub/") || Header.starts_with("std") ||
          is_contained({"math.h", "string.h", "time.h", "float.h", "limits.h"}, Header) ||
          Header.find_first_of("./") == StringRef::npos);
}

/// The `#include <...>` lines that a source begins with, past comments and blank lines.
static std::vector<std::string> leadingIncludes(StringRef Source) {
  std::vector<std::string> Includes;
  Source = withoutByteOrderMark(Source);
  while (!(Source = Source.ltrim()).empty()) {
    auto [Line, Rest] = Source.split('\n');
    if (Source.consume_front("/*")) {
      Source = Source.split("*/").second;
    } else if (Line.starts_with("//") && !Line.rtrim().ends_with("\\")) {
      Source = Rest;
    } else if (Line.consume_front("#include <") && Line.contains('>') &&
               isGuarded(Line.split('>').first)) {
      Includes.push_back(Line.split('>').first.str());
      Source = Source.split('>').second;
    } else {
      break;
    }
  }
  return Includes;
}

Error Preamble::build() {
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  std::string Text;
  for (const std::string &Header : Includes)
    Text += "#include <" + Header + ">\n";
  CompileJob Job = Model.Compile;
  Job.Source = Dir->file("preamble.h");
  if (Error E = writeFile(Job.Source, Text))
    return E;
  Compiled Made;
  if (Error E = compile(*Model.C, Job, Stage::Header).moveInto(Made))
    return E;
  Read = std::move(Made.Dependencies);
  return writeFile(Dir->file("preamble.pch"), Made.Output);
}

bool Preamble::applyTo(CompileJob &Job) {
  std::call_once(Once, [&] { Built = !errorToBool(build()); });
  if (Built)
    append_range(Job.Flags,
                 Arguments{"-Xclang", "-include-pch", "-Xclang", Dir->file("preamble.pch")});
  return Built;
}

void Preamble::correct(std::vector<std::string> &Dependencies) const {
  append_range(Dependencies, Read);
  erase_if(Dependencies, [&](StringRef File) { return File.starts_with(Dir->path()); });
}

std::vector<std::shared_ptr<Preamble>> planPreambles(ArrayRef<const InspectJob *> Jobs,
                                                     ArrayRef<std::string> Sources) {
  // A header costs a little more than one compile, and saves most of each.
  constexpr size_t Worthwhile = 3;
  using Key =
      std::tuple<const Compiler *, std::string, std::string, Arguments, std::vector<std::string>>;
  std::map<Key, std::vector<size_t>> Groups;
  for (auto [Index, Job] : enumerate(Jobs)) {
    const CompileJob &J = Job->Compile;
    if (!Job->C->IsNvcc && !J.isIR() && !isPtxFile(J.Source) && !flagValue(J.Flags, "-include-pch"))
      Groups[{Job->C, J.Arch, J.Directory, J.Flags, leadingIncludes(Sources[Index])}].push_back(
          Index);
  }
  // From the longest lists of headers down, a group that is too small gives up its last header.
  std::vector<std::shared_ptr<Preamble>> Plan(Jobs.size());
  while (!Groups.empty()) {
    auto Node = Groups.extract(std::prev(Groups.end()));
    std::vector<std::string> &Includes = std::get<4>(Node.key());
    if (Node.mapped().size() >= Worthwhile) {
      auto Shared = std::make_shared<Preamble>(*Jobs[Node.mapped().front()], Includes);
      for (size_t Index : Node.mapped())
        Plan[Index] = Shared;
    } else if (!Includes.empty()) {
      Includes.pop_back();
      append_range(Groups[Node.key()], Node.mapped());
    }
  }
  return Plan;
}

} // namespace atomcheck
