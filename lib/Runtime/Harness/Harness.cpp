// Writes the test kernel, compiles batches of them, and finds them again in the output.
#include "Runtime/Harness/Harness.h"

#include "Support/Error.h"
#include "Support/Files.h"
#include "Toolchain/Isolate.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck::runtime {

std::string kernelPrelude(Vendor V) {
  std::string Text = V == Vendor::AMD ? R"(
#define AC_THREAD __builtin_amdgcn_workitem_id_x()
#define AC_BLOCK __builtin_amdgcn_workgroup_id_x()
#define AC_BARRIER (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"), \
  __builtin_amdgcn_s_barrier(), __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))
)"
                                      : R"(
#ifdef __NVCC__
#define AC_THREAD threadIdx.x
#define AC_BLOCK blockIdx.x
#else
#define AC_THREAD __nvvm_read_ptx_sreg_tid_x()
#define AC_BLOCK __nvvm_read_ptx_sreg_ctaid_x()
#endif
#define AC_BARRIER __syncthreads()
)";
  return Text + R"(
struct ac_block { unsigned arena, first, count; unsigned char lane, shift; unsigned short in_shared; };
extern __attribute__((shared)) __attribute__((aligned(16))) char ac_tile[];
)";
}

std::string kernelBody(const Subject &S, StringRef Type, StringRef Statement) {
  bool Stages = S.Memory == Space::Shared || S.Memory == Space::Generic;
  StringRef Base = S.Memory == Space::Shared    ? "ac_tile"
                   : S.Memory == Space::Generic ? "(b.in_shared ? ac_tile : arena)"
                                                : "arena";
  std::string Call = Statement.str();
  if (S.Memory == Space::Private)
    Call = "T *home = p, own[2] = {*p, *p}; p = own + (i & 1); " + Call + " *home = *p;";
  auto Stage = [&](StringRef Steps) {
    return Stages ? "if (staged && b.in_shared) { " + Steps.str() + " } " : "";
  };
  return "(char *arenas, const ac_block *blocks, const unsigned *offsets, const void *operands, "
         "const void *expectations, void *results, unsigned staged) { " +
         formatv("typedef {0} T; unsigned t = AC_THREAD; ac_block b = blocks[AC_BLOCK]; "
                 "char *arena = arenas + b.arena; {1}"
                 "unsigned u = t - b.lane; "
                 "if (!(u & ((1u << b.shift) - 1)) && u >> b.shift < b.count) {{ "
                 "unsigned i = b.first + (u >> b.shift); T *p = (T *)({2} + offsets[{3}]); "
                 "T v = ((const T *)operands)[i], c = ((const T *)expectations)[i]; "
                 "T *out = (T *)results + i; {4} } {5}}",
                 Type,
                 Stage("if (4 * t < staged) ((unsigned *)ac_tile)[t] = ((unsigned *)arena)[t]; "
                       "AC_BARRIER;"),
                 Base, S.Uniform ? "b.first" : "i", Call,
                 Stage("AC_BARRIER; "
                       "if (4 * t < staged) ((unsigned *)arena)[t] = ((unsigned *)ac_tile)[t];"))
             .str();
}

static Error noSuchHelper(const Batch &B, StringRef Function) {
  return fail("found no device function '" + Function + "' for " + B.Job.Arch +
              " of the form T f(T *, T) or void f(T *, T), with three parameters for cas and "
              "one for load; --type names a T that cannot be guessed");
}

/// An error in the harness that quotes a helper's name means that the file does not declare it.
static Error explain(const Batch &B, std::unique_ptr<CompileError> Failure) {
  StringRef Text = Failure->Diagnostics;
  StringRef First = Text.take_front(Text.find('\n', Text.find("error")));
  for (const Probe &P : B.Probes)
    if (StringRef Name = StringRef(P.Function).split('<').first;
        !Name.empty() && First.contains(HarnessFile))
      for (StringRef Part : split(Name, "::"))
        if (First.contains(("'" + Part + "'").str()) || First.contains(("\"" + Part + "\"").str()))
          return noSuchHelper(B, P.Function);
  return Error(std::move(Failure));
}

Expected<Built> build(const Compiler &C, const Batch &B, Stage Until) {
  std::unique_ptr<TempDir> Dir;
  if (Error E = TempDir::create().moveInto(Dir))
    return E;
  CompileJob Job = B.Job;
  Job.Source = Dir->file("kernels.cu");
  Job.LineTables &= Until == Stage::ExpandedIR;
  Job.AllErrors = true;

  Built Result;
  auto Leave = [&](size_t Index, const Twine &Reason) {
    const Probe &P = B.Probes[Index];
    Result.Left.push_back({&P, P.Name, P.Subject, "", Reason.str()});
  };
  std::vector<size_t> Runnable;
  for (auto [Index, P] : enumerate(B.Probes))
    if (P.Source.empty())
      Leave(Index, "a fence has no value to check, and memory ordering is not tested");
    else
      Runnable.push_back(Index);
  auto Attempt = [&](ArrayRef<size_t> Which) -> Error {
    std::string Text = B.Prelude;
    Part Made;
    for (size_t Index : Which) {
      Text += lineMarker(ProbePrefix, Index) + B.Probes[Index].Source + "\n";
      Made.Probes.push_back(&B.Probes[Index]);
    }
    if (Error E = writeFile(Job.Source, Text + B.Epilogue))
      return E;
    Expected<Compiled> Done = compile(C, Job, Until);
    if (!Done)
      return Done.takeError();
    Made.Output = std::move(Done->Output);
    if (!Which.empty())
      Result.Parts.push_back(std::move(Made));
    return Error::success();
  };
  if (Error E = compileIsolating(Runnable, ProbePrefix, Attempt, Leave))
    return handleErrors(std::move(E), [&](std::unique_ptr<CompileError> Failure) {
      return explain(B, std::move(Failure));
    });
  return Result;
}

std::vector<Kernel> findKernels(const Batch &B, ArrayRef<StringRef> Symbols) {
  // A case's kernel ends in its index. A helper's is a template of its index and its shape.
  Regex Form("^(ac_probe|_Z[0-9]+ac_run[0-9]+ILi)([0-9]+)(ELi([0-9]+)E.*)?$");
  std::vector<Kernel> Found;
  for (StringRef Symbol : Symbols) {
    SmallVector<StringRef, 5> Groups;
    size_t Index = 0;
    if (!Form.match(Symbol, &Groups) || Groups[2].getAsInteger(10, Index) ||
        Index >= B.Probes.size())
      continue;
    const Probe &P = B.Probes[Index];
    Kernel K{&P, P.Name, P.Subject, Symbol.str()};
    if (unsigned Code = 0; !Groups[4].getAsInteger(10, Code)) {
      K.Subject.Returns = Code & 1 && K.Subject.Operation != Op::Store;
      Shape &Ty = K.Subject.Ty = {Element(Code >> 17), uint8_t(Code >> 9), uint8_t(Code >> 1)};
      if (!P.Only.empty() && !is_contained(P.Only, Ty))
        continue;
      K.Name +=
          formatv(" ({0} {1} {2})", name(K.Subject.Operation), Ty.name(), name(K.Subject.Memory));
      if (!Ty.valid() || !isDefined(K.Subject.Operation, Ty)) {
        K.Symbol.clear();
        K.Problem = "the reference model has no such operation on this type";
      }
    }
    Found.push_back(std::move(K));
  }
  return Found;
}

Error settle(const Batch &B, std::vector<Kernel> &All, std::vector<std::string> &Notes) {
  stable_sort(All, [](const Kernel &X, const Kernel &Y) { return X.From < Y.From; });
  MapVector<StringRef, std::vector<const Kernel *>> ByHelper;
  for (const Probe &P : B.Probes)
    if (!P.Function.empty())
      ByHelper[P.Function];
  for (const Kernel &K : All)
    if (!K.From->Function.empty())
      ByHelper[K.From->Function].push_back(&K);
  auto Dropped = [](const Kernel &K) { return K.From->Guessed && K.Symbol.empty(); };
  for (auto &[Function, Kernels] : ByHelper) {
    if (Kernels.empty())
      return noSuchHelper(B, Function);
    SmallVector<StringRef> Types;
    for (const Kernel *K : Kernels)
      if (Dropped(*K) && !is_contained(Types, K->From->Selection.back()))
        Types.push_back(K->From->Selection.back());
    if (all_of(make_pointee_range(Kernels), Dropped))
      return fail("'" + Function + "' compiles for no type that was tried, so name one with " +
                  "--type; for " + Types.front() + ", " + Kernels.front()->Problem);
    if (!Types.empty())
      Notes.push_back(formatv("{0} does not compile for {1} with: {2}", Function, B.Job.Arch,
                              join(Types, ", ")));
  }
  erase_if(All, Dropped);
  return Error::success();
}

} // namespace atomcheck::runtime
