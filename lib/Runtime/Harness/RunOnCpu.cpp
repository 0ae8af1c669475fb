// Compiles batches to expanded IR, and explores each kernel in it.
#include "Runtime/Harness/Run.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include <map>
#include <mutex>

using namespace llvm;

namespace atomcheck::runtime {
namespace {

/// The IR without the `target_mem` part of `memory(...)` attributes, which is new in LLVM 23 and
/// says nothing to the executor.
std::string readable(StringRef IR) {
  std::string Text;
  for (StringRef Part : split(IR, ", target_mem: "))
    Text += Text.empty() ? Part : Part.drop_while(isAlpha);
  return Text;
}

class CpuRun {
public:
  CpuRun(const Compiler &C, const RunOptions &Options) : C(C), Options(Options) {}

  Error run(const Batch &B, std::vector<Verdict> &Verdicts, Arguments &Notes) {
    std::vector<Kernel> Kernels;
    std::map<std::string, Program> Programs;
    if (C.IsNvcc) {
      leaveOut(to_vector(make_pointer_range(B.Probes)), "nvcc shows no expanded IR", Kernels);
    } else if (Error E = load(B, Kernels, Programs, Notes)) {
      return E;
    }
    for (const Kernel &K : Kernels) {
      Verdict V =
          K.Symbol.empty() ? Verdict{.Note = K.Problem} : judge(Programs[K.Symbol], K.Subject);
      V.excuse(K.From->Known);
      V.Name = K.Name;
      V.Device = "cpu " + B.Job.Arch;
      for (Failure &F : V.Failures) {
        Arguments Words = Options.Before;
        append_range(Words, K.From->Selection);
        Words.insert(Words.end(), {"--arch", B.Job.Arch, "--replay", F.Replay});
        append_range(Words, Options.After);
        F.Replay = Command{Words}.str();
      }
      Verdicts.push_back(std::move(V));
    }
    return Error::success();
  }

private:
  /// Without the IR there is no telling which types a helper takes, so its guesses are not counted.
  static void leaveOut(ArrayRef<const Probe *> Probes, const std::string &Reason,
                       std::vector<Kernel> &Kernels) {
    for (const Probe *P : Probes)
      if (!P->Guessed)
        Kernels.push_back({P, P->Name, P->Subject, "", Reason});
  }

  Error load(const Batch &B, std::vector<Kernel> &Kernels, std::map<std::string, Program> &Programs,
             Arguments &Notes) {
    Expected<Built> Made = build(C, B, Stage::ExpandedIR);
    if (!Made)
      return Made.takeError();
    Kernels = std::move(Made->Left);
    for (const Part &Each : Made->Parts) {
      LLVMContext Context;
      SMDiagnostic Problem;
      std::unique_ptr<Module> M = parseAssemblyString(readable(Each.Output), Problem, Context);
      if (!M) {
        leaveOut(Each.Probes,
                 formatv("LLVM {0} cannot read this compiler's IR: {1}", LLVM_VERSION_MAJOR,
                         Problem.getMessage()),
                 Kernels);
        continue;
      }
      SmallVector<StringRef> Symbols;
      for (Function &F : *M)
        if (!F.isDeclaration())
          Symbols.push_back(F.getName());
      for (Kernel &K : findKernels(B, Symbols)) {
        if (!K.Symbol.empty())
          Programs[K.Symbol] = decode(*M->getFunction(K.Symbol), B.Job.target());
        Kernels.push_back(std::move(K));
      }
    }
    return settle(B, Kernels, Notes);
  }

  /// Most cases differ in scope and ordering alone, which leave no mark on a decoded program.
  Verdict judge(const Program &P, Subject S) {
    Key Same{S, P.WaveSize, P.Instrs, P.Registers, P.Regions};
    std::get<Subject>(Same).Scope = std::min(S.Scope, Scope::Block);
    {
      std::scoped_lock Lock(Mutex);
      if (auto Known = Passed.find(Same); Known != Passed.end())
        return Known->second;
    }
    Verdict V = explore(P, S, Options.Search);
    std::scoped_lock Lock(Mutex);
    if (V.Status == Status::Passed)
      Passed.emplace(std::move(Same), V);
    return V;
  }

  using Key =
      std::tuple<Subject, unsigned, std::vector<Instr>, std::vector<Bits>, std::vector<Region>>;
  const Compiler &C;
  const RunOptions &Options;
  std::mutex Mutex;
  std::map<Key, Verdict> Passed;
};

} // namespace

Expected<RunReport> runOnCpu(const Compiler &C, ArrayRef<Batch> Batches,
                             const RunOptions &Options) {
  RunReport R{C.title()};
  CpuRun Run(C, Options);
  auto Task = [&](size_t Index, std::vector<Verdict> &Verdicts, Arguments &Notes) {
    return Run.run(Batches[Index], Verdicts, Notes);
  };
  if (Error E = forEachBatch<Verdict>(Batches, Options.Jobs, R.Notes, Task).moveInto(R.Verdicts))
    return E;
  R.Notes.push_back(formatv("the CPU steps through the IR after atomic expansion, with up to {0} "
                            "preemptions and then at random; that tests interleavings, not weak "
                            "memory, instruction selection or hardware",
                            Options.Search.Preemptions));
  return R;
}

} // namespace atomcheck::runtime
