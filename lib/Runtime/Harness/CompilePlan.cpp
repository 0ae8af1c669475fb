// Compiles batches to code objects, and lists their kernels for the runner.
#include "Runtime/Harness/Run.h"

#include "Toolchain/Flags.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <mutex>

using namespace llvm;

namespace atomcheck::runtime {

static Expected<std::vector<StringRef>> functionsOf(StringRef Code) {
  auto File = object::ObjectFile::createObjectFile(MemoryBufferRef(Code, "code object"));
  if (!File)
    return fail("the compiler did not make a code object: " + toString(File.takeError()));
  std::vector<StringRef> Names;
  for (const object::SymbolRef &Symbol : (*File)->symbols())
    if (expectedToOptional(Symbol.getType()) == object::SymbolRef::ST_Function)
      Names.push_back(expectedToOptional(Symbol.getName()).value_or(""));
  return Names;
}

static Flush mayFlush(const CompileJob &Job, const Subject &S) {
  if (hasFlag(Job.Flags, {"-fgpu-flush-denormals-to-zero", "-fcuda-flush-denormals-to-zero",
                          "-ftz=true", "--ftz=true", "-use_fast_math", "--use_fast_math"}))
    return Flush::Everywhere;
  return addFlushes(Job.target()) && S.Memory != Space::Shared ? Flush::InGlobal : Flush::Nowhere;
}

Expected<Plan> compilePlan(const Compiler &C, ArrayRef<Batch> Batches, unsigned Jobs,
                           std::vector<std::string> &Notes) {
  Plan P{C.title()};
  std::mutex Lock;
  auto Task = [&](size_t Index, std::vector<PlanEntry> &Entries, Arguments &Notes) -> Error {
    const Batch &B = Batches[Index];
    Expected<Built> Made = build(C, B, Stage::Loadable);
    if (!Made)
      return Made.takeError();
    std::vector<Kernel> Kernels = std::move(Made->Left);
    StringMap<std::string> Modules;
    for (const Part &Each : Made->Parts) {
      // A name of its own, so that saving never changes what an older plan names.
      std::string File = formatv("kernels-{0:x-16}.{1}", xxh3_64bits(Each.Output),
                                 B.Job.target().isAMD() ? "hsaco" : "cubin");
      Expected<std::vector<StringRef>> Symbols = functionsOf(Each.Output);
      if (!Symbols)
        return Symbols.takeError();
      for (Kernel &K : findKernels(B, *Symbols)) {
        Modules[K.Symbol] = File;
        Kernels.push_back(std::move(K));
      }
      std::lock_guard Guard(Lock);
      P.Modules[File] = Each.Output;
    }
    if (Error E = settle(B, Kernels, Notes))
      return E;
    for (Kernel &K : Kernels) {
      K.Subject.MayFlush = mayFlush(B.Job, K.Subject);
      Entries.push_back({K.Name, B.Job.Arch, Modules.lookup(K.Symbol), K.Symbol, K.Subject,
                         K.Problem, K.From->Known});
    }
    return Error::success();
  };
  if (Error E = forEachBatch<PlanEntry>(Batches, Jobs, Notes, Task).moveInto(P.Entries))
    return E;
  return P;
}

} // namespace atomcheck::runtime
