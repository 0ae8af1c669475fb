#include "Driver/JobPlanner.h"

#include "Driver/Analyse.h"
#include "Reader/IRText.h"
#include "Reader/Ptx.h"
#include "Support/Files.h"
#include "Toolchain/OtherLanguages.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck {

bool isSourceFile(StringRef Path) {
  return is_contained({".cu", ".hip", ".cpp", ".cc", ".cxx", ".c", ".cuh", ".h", ".hpp", ".ll",
                       ".bc", ".ptx", ".cl"},
                      sys::path::extension(Path).lower());
}

const Compiler *JobPlanner::compiler(StringRef Own) {
  auto [Entry, IsNew] = Compilers.try_emplace(Own.str());
  if (IsNew) {
    if (Error E = Find(Own).moveInto(Entry->second)) {
      Outline.Errors.push_back({"", "", toString(std::move(E))});
    } else if (!Outline.about("compiler").contains(Entry->second->title())) {
      StringRef Comma = Outline.Toolchain.empty() ? "" : ", ";
      Outline.Toolchain["compiler"] += Comma.str() + Entry->second->title();
      Outline.Toolchain["path"] += Comma.str() + Entry->second->Path;
    }
  }
  return Entry->second ? &*Entry->second : nullptr;
}

void JobPlanner::add(const Compiler &C, CompileJob Job, const Arguments &For) {
  append_range(Job.Flags, Flags);
  Job.LineTables = Job.ListDependencies = true;
  for (const std::string &Arch : For) {
    Job.Arch = Arch;
    if (Error E = lookupTarget(Arch).takeError())
      Outline.Errors.push_back({Job.Source, "", toString(std::move(E))});
    else if (Planned.emplace(Job.Source, Arch, Job.Flags).second)
      Jobs.push_back({&C, Job});
  }
}

void JobPlanner::addFile(const std::string &Path) {
  CompileJob Job{absolutePath(Path)};
  auto Refuse = [&](const Twine &Message) {
    Outline.Errors.push_back({Job.Source, "", Message.str()});
  };
  if (std::optional<Language> Other = otherLanguageOf(Path, Flags))
    return Refuse(howToInspect(*Other, Path, Archs.empty() ? "" : Archs.front()));
  Expected<std::string> Contents = readFile(Path);
  if (!Contents)
    return Outline.Errors.push_back({"", "", toString(Contents.takeError())});
  StringRef Text = *Contents;

  Arguments For = Archs;
  if (Job.isIR() || isPtxFile(Path)) {
    std::string Own =
        isPtxFile(Path) ? Ptx(Text, "").target().str() : IRText(Text).targetCpu().str();
    if (For.empty() && Own.empty())
      return Refuse("it names no target; give one with --arch");
    if (For.empty())
      For = {Own};
    Job.IsShader =
        Regex("^define .*amdgpu_(ps|vs|gs|hs|es|ls|cs|gfx)[ _]", Regex::Newline).match(Text);
    StringRef Triple = Text.split("target triple = \"").second;
    for (const std::string &Arch : Archs)
      if (findTarget(Arch)->isAMD() ? isPtxFile(Path) || Triple.starts_with("nvptx")
                                    : Triple.starts_with("amd"))
        return Refuse("it was made for another vendor's GPUs than " + Arch);
  } else if (For.empty()) {
    bool IsHip =
        StringRef(Path).ends_with_insensitive(".hip") || Text.contains("hip/hip_runtime.h");
    For = defaultTargets(Default::Inspect, {IsHip ? Vendor::AMD : Vendor::NVIDIA});
  }
  if (const Compiler *C = compiler(""))
    add(*C, Job, For);
}

void JobPlanner::addProjectFile(const ProjectFile &File) {
  if (File.Other)
    return Outline.Errors.push_back(
        {File.Source, "",
         howToInspect(*File.Other, File.Source, File.Archs.empty() ? "" : File.Archs.front())});
  Arguments For = File.Archs.empty() ? defaultTargets(Default::Inspect, {File.For}) : File.Archs;
  if (!Archs.empty()) {
    For = Archs;
    erase_if(For, [&](StringRef Arch) { return findTarget(Arch)->vendor() != File.For; });
  }
  if (For.empty())
    return Outline.Skips.push_back(
        {File.Source, "", "--arch names no target of this file's vendor"});
  if (const Compiler *C = compiler(File.CompilerPath))
    add(*C, {File.Source, "", File.flagsFor(C->IsNvcc), File.Directory}, For);
}

} // namespace atomcheck
