// Blames lines by the compiler's diagnostics, and bisects where those name none.
#include "Toolchain/Isolate.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace atomcheck {

CompileJob jobForCases(const Case &Like, StringRef Arch, const Arguments &Flags) {
  CompileJob Job{"", Arch.str()};
  Job.VendorHeaders = needsVendorHeaders(Like.Spelled);
  if (Like.Flags != Mode::Default)
    Job.Flags.push_back(modeFlag(Like.Flags).str());
  append_range(Job.Flags, Flags);
  return Job;
}

std::string lineMarker(StringRef Prefix, size_t Index) {
  return "#line " + utostr(Index + 1) + " \"" + Prefix.str() + "\"\n";
}

/// The indices that the diagnostics name, by line or by function, each with its message.
static std::map<size_t, std::string> blamed(ArrayRef<size_t> Which, StringRef Prefix,
                                            const CompileError &Failure) {
  std::map<size_t, std::string> Blamed;
  std::string Message = Failure.headline();
  for (StringRef Line : split(Failure.Diagnostics, '\n')) {
    if (Line.contains("error: "))
      Message = Line.split("error: ").second.take_front(200);
    auto [Before, Rest] = Line.split(Prefix);
    // nvcc traces an instantiation back with "at line N of FILE".
    bool Traced = Before.consume_back(" of ") && Before.contains("at line ");
    if (Traced)
      Rest = Before.rsplit(' ').second;
    bool ByLine = Traced || Rest.consume_front(":") || Rest.consume_front("(");
    if (size_t Index = 0; !Rest.consumeInteger(10, Index) && binary_search(Which, Index - ByLine))
      Blamed.try_emplace(Index - ByLine, Message);
  }
  return Blamed;
}

Error compileIsolating(ArrayRef<size_t> Indices, StringRef Prefix,
                       function_ref<Error(ArrayRef<size_t>)> Attempt,
                       function_ref<void(size_t, const Twine &)> Refused) {
  std::vector<std::vector<size_t>> Pending = {Indices.vec()};
  bool PreludeChecked = false;
  while (!Pending.empty()) {
    std::vector<size_t> Which = std::move(Pending.back());
    Pending.pop_back();
    if (Which.empty())
      continue;
    Error Unhandled = handleErrors(Attempt(Which), [&](const CompileError &Failure) -> Error {
      std::map<size_t, std::string> Blamed = blamed(Which, Prefix, Failure);
      // If no line is named, or all are, the fault may lie with the set-up and not with any line.
      if ((Blamed.empty() || Blamed.size() == Which.size()) && !std::exchange(PreludeChecked, true))
        if (Error E = Attempt({}))
          return E;
      if (Which.size() == 1)
        Blamed.try_emplace(Which[0], Failure.headline());
      for (auto &[Index, Message] : Blamed)
        Refused(Index, (Failure.crashed() ? "the compiler crashed: " : "rejected: ") + Message);
      erase_if(Which, [&](size_t Index) { return Blamed.contains(Index); });
      // The front end names all that it rejects. A crash names one line at most; there may be more.
      size_t Half = Blamed.empty() || Failure.crashed() ? Which.size() / 2 : 0;
      Pending.emplace_back(Which.begin() + Half, Which.end());
      Pending.emplace_back(Which.begin(), Which.begin() + Half);
      return Error::success();
    });
    if (Unhandled)
      return Unhandled;
  }
  return Error::success();
}

} // namespace atomcheck
