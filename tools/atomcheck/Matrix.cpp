// atomcheck matrix
#include "Driver/Matrix.h"

#include "Checks/Conformance.h"
#include "Driver/Fixes.h"
#include "Output.h"
#include "Support/Error.h"

using namespace llvm;

namespace atomcheck {
namespace {

Expected<Outcome> matrix(const Arguments &CompilerFlags);

Subcommand Sub("matrix", "Tell what a compiler makes of every atomic of the catalogue",
               "  atomcheck matrix --quick\n"
               "  atomcheck matrix --compiler clang++-22 --format json -o 22.json\n"
               "  atomcheck matrix --arch gfx90a --op add --type f32 --check\n"
               "  atomcheck matrix --arch sm_90 --show source,isa \\\n"
               "      --case vendor.add.f32.global.device.relaxed.used.default\n",
               matrix);
ToolchainOptions Tools(Sub);
FilterOptions Filters(Sub);
OutputOptions Output(Sub);
ShowOption Show(Sub);
auto Quick = Sub.flag("quick", "Only the commonest cases, wherever no filter says otherwise");
auto Check = Sub.flag("check", "Hold each cell against the rules; exit with 1 on a disagreement");
auto Strict = Sub.flag("strict", "As --check, and fail on the compiler's known faults too");

Expected<CaseFilter> filter() {
  Expected<CaseFilter> F = Filters.filter();
  if (!F || !Quick)
    return F;
  auto Default = []<class E>(Set<E> &Filter, Set<E> Values) {
    Filter = Filter.empty() ? Values : Filter;
  };
  Default(F->Spellings, {Spelling::Scoped});
  Default(F->Ops, {Op::Add, Op::Max, Op::Or, Op::Xchg, Op::Cas});
  Default(F->Types, {Type::I16, Type::I32, Type::I64, Type::F16, Type::F32, Type::F64});
  Default(F->Spaces, {Space::Global, Space::Shared});
  Default(F->Scopes, {Scope::Device});
  Default(F->Orderings, {Ordering::Relaxed});
  Default(F->Usages, {Usage::Used});
  Default(F->Modes, {Mode::Default});
  return F;
}

Expected<Outcome> matrix(const Arguments &CompilerFlags) {
  MatrixOptions Options{{}, CompilerFlags, {}, Output.needs(Show.listings()), Tools.Jobs};
  Compiler C;
  Report R;
  if (Error E = Output.check())
    return E;
  if (Error E = Tools.archs().moveInto(Options.Archs))
    return E;
  if (Error E = filter().moveInto(Options.Filter))
    return E;
  if (Error E = Tools.compiler().moveInto(C))
    return E;
  if (Options.Archs.empty())
    Options.Archs = defaultTargets(Default::Matrix, C.IsNvcc ? Set{Vendor::NVIDIA} : Set<Vendor>());
  if (Error E = buildMatrix(C, Options).moveInto(R))
    return E;
  readFixesOffMatrix(R.Sites);
  R.Toolchain = {{"compiler", C.title()}, {"path", C.Path}};
  if (Check || Strict)
    checkConformance(R, C.ClangMajor, Strict);
  return Output.finish(R, Show.listings());
}

} // namespace
} // namespace atomcheck
