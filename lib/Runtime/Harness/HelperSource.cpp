// Writes the source that includes a user's file and lets the compiler find each helper's types.
#include "Runtime/Harness/Harness.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck::runtime {
namespace {

/// The types to try on an overloaded function or a template.
struct Candidate {
  StringLiteral Spelling, ShapeName;
  /// Tried only on a helper that names it, not on a template that takes anything.
  bool Rare = false;
};
// A vendor's type that the file does not declare is left incomplete, so that no helper takes it.
constexpr Candidate Candidates[] = {{"bool", "bool"},
                                    {"char", "i8"},
                                    {"signed char", "i8"},
                                    {"unsigned char", "u8"},
                                    {"short", "i16"},
                                    {"unsigned short", "u16"},
                                    {"int", "i32"},
                                    {"unsigned", "u32"},
                                    {"long", "i64"},
                                    {"unsigned long", "u64"},
                                    {"long long", "i64"},
                                    {"unsigned long long", "u64"},
                                    {"float", "f32"},
                                    {"double", "f64"},
                                    {"__half", "f16"},
                                    {"__nv_bfloat16", "bf16"},
                                    {"__hip_bfloat16", "bf16"},
                                    {"hip_bfloat16", "bf16"},
                                    {"__half2", "v2f16"},
                                    {"__nv_bfloat162", "v2bf16"},
                                    {"__hip_bfloat162", "v2bf16"},
                                    {"char2", "v2i8"},
                                    {"short2", "v2i16"},
                                    {"int2", "v2i32"},
                                    {"float2", "v2f32"},
                                    {"float4", "v4f32"},
                                    {"double2", "v2f64"},
                                    {"uchar2", "v2u8", true},
                                    {"ushort2", "v2u16", true},
                                    {"uint2", "v2u32", true},
                                    {"char4", "v4i8", true},
                                    {"int4", "v4i32", true},
                                    {"float3", "v3f32", true},
                                    {"_Float16", "f16", true},
                                    {"__bf16", "bf16", true},
                                    {"__int128", "i128", true},
                                    {"unsigned __int128", "u128", true}};

/// `ac::shape<T>()` is `shapeCode` of the type, or of the one that an enum or a wrapper holds.
constexpr StringLiteral Traits = R"(
struct __half; struct __half2; struct __nv_bfloat16; struct __nv_bfloat162;
struct __hip_bfloat16; struct __hip_bfloat162; struct hip_bfloat16;
#define AC_BOTH __attribute__((host)) __attribute__((device))
namespace ac {
#if !defined(__VECTOR_TYPES_H__) && !defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H)
struct char2; struct short2; struct int2; struct float2; struct float4; struct double2;
struct uchar2; struct ushort2; struct uint2; struct char4; struct int4; struct float3;
#endif
struct stranger {};
struct none;
struct anything { AC_BOTH anything(int); };
template <class T> AC_BOTH T &some();
template <class T> AC_BOTH T bare(const volatile T &);
template <class T, class U> constexpr bool same = false;
template <class T> constexpr bool same<T, T> = true;
constexpr int code(int kind, int width) { return kind << 16 | width << 8 | 1; }
template <class T> constexpr int known = 0;
template <class T> constexpr int known<T *> = code(1, 64);
#define AC_KNOWN(T, KIND, WIDTH) template <> constexpr int known<T> = code(KIND, WIDTH);
AC_KNOWN(bool, 1, 1) AC_KNOWN(float, 2, 32) AC_KNOWN(double, 2, 64) AC_KNOWN(__half, 2, 16)
AC_KNOWN(__nv_bfloat16, 3, 16) AC_KNOWN(__hip_bfloat16, 3, 16) AC_KNOWN(hip_bfloat16, 3, 16)
#ifndef __NVCC__
AC_KNOWN(_Float16, 2, 16) AC_KNOWN(__bf16, 3, 16)
#endif
template <class T> AC_BOTH auto part(int) -> decltype(some<T>().y, bare(some<T>().x));
template <class T> AC_BOTH auto part(long) -> decltype(bare(some<T>()[0]));
template <class T> AC_BOTH none *part(anything);
template <class T> auto only_member(T &wrapper) { auto &[member] = wrapper; return member; }
template <class T> constexpr int shape() {
  if constexpr (known<T> != 0) return known<T>;
  else if constexpr (__is_enum(T)) return shape<__underlying_type(T)>();
  else if constexpr (!same<decltype(part<T>(0)), none *>)
    return shape<decltype(part<T>(0))>() - 1 + sizeof(T) / sizeof(part<T>(0));
  else if constexpr (__is_class(T)) return shape<decltype(only_member(some<T>()))>();
  else return code(T(-1) > T(0), 8 * sizeof(T));
}
template <class T, int Stated> constexpr int checked_shape() {
  constexpr int s = [] { if constexpr (Stated != 0) return Stated; else return shape<T>(); }();
  static_assert(sizeof(T) == ((s >> 8 & 255) + 7) / 8 * (s & 255), "the size of the type is not that of its shape");
  return s;
}
template <class R, class T, class... Rest> AC_BOTH T *pointee(int, R (*)(T *, Rest...));
template <class R, class T, class... Rest> AC_BOTH T *pointee(int, R (*)(const T *, Rest...));
template <class R, class T, class... Rest> AC_BOTH T *pointee(int, R (*)(volatile T *, Rest...));
template <class P> struct target { typedef none type; };
template <class T> struct target<T *> { typedef T type; };
}
)";

/// For helper number {0}, called {1}, with the arguments {2}; {3} is the kernel's body.
/// `ac_own` is the one type of a function that is neither overloaded nor a template.
constexpr const char *PerHelper = R"(
template <class ac_T, int = sizeof(ac_T)> __attribute__((device)) inline __attribute__((always_inline))
auto ac_call{0}(ac_T *ac_p, ac_T ac_v, ac_T ac_c) -> decltype({1}({2})) {{ return {1}({2}); }
template <class T> AC_BOTH auto ac_takes{0}(int) -> decltype(ac_call{0}((T *)0, ac::some<T>(), ac::some<T>()));
template <class T> AC_BOTH ac::none *ac_takes{0}(long);
template <class T> using ac_result{0} = decltype(ac_takes{0}<T>(0));
template <int Probe, int Shape, class U> __attribute__((global)) void ac_run{0}{3}
template <int Probe, class T, int Stated, bool Rare, class Own> void ac_try{0}() {{
  if constexpr (ac::same<Own, ac::none> && !ac::same<ac_result{0}<T>, ac::none *> &&
                (!Rare || ac::same<ac_result{0}<ac::stranger>, ac::none *>)) {{
    constexpr bool returns = !ac::same<ac_result{0}<T>, void> &&
                             (ac::same<T, bool> || !ac::same<ac_result{0}<T>, bool>);
    void *volatile used = (void *)ac_run{0}<Probe, 2 * ac::checked_shape<T, Stated>() + returns, T>;
  }
}
template <class ac_N> AC_BOTH auto ac_deduce{0}(int) -> decltype(ac::pointee(ac_N(), {1}));
template <class N> AC_BOTH int ac_deduce{0}(long);
typedef ac::target<decltype(ac_deduce{0}<int>(0))>::type ac_own{0};
)";

class Writer {
public:
  Writer(const Compiler &C, Batch &B) : C(C), B(B) {}

  Error add(const Helper &H) {
    if (!Regex("^[[:alpha:]_:][[:alnum:]_:]*(<[][:alnum:]_:<>, *]*>)?$").match(H.Name))
      return fail("'" + H.Name + "' is not the name of a function");
    Subject What{.Operation = H.Operation, .Memory = H.Memory, .NaNNeighbours = H.NaNNeighbours};
    StringRef Passed = H.Operation == Op::Cas    ? "ac_p, ac_c, ac_v"
                       : H.Operation == Op::Load ? "ac_p"
                                                 : "ac_p, ac_v";
    std::string Call = formatv("ac_call{0}(p, v, c);", ++Number);
    B.Prelude +=
        formatv(PerHelper, Number, H.Name, Passed,
                kernelBody(What, "U", "if constexpr (Shape & 1) *out = " + Call + " else " + Call));
    Base = {H.Name, What, "", {"--function", H.Name, "--op", name(H.Operation).str()}};
    Base.Function = H.Name;
    Base.Selection.insert(Base.Selection.end(), {"--space", name(H.Memory).str()});
    if (!H.NaNNeighbours)
      Base.Selection.push_back("--no-nan-neighbours");

    for (StringRef Type : H.Types) {
      auto [Spelling, Stated] = Type.rsplit('=');
      std::optional<Shape> Ty = Shape::parse(Stated.empty() ? Spelling : Stated);
      if (!Stated.empty() && !Ty)
        return fail("unknown shape '" + Stated + "'; write one like bool, u8, i64, bf16 or v2f32");
      if (Ty && Stated.empty())
        Base.Only.push_back(*Ty);
      else
        addProbe(Spelling, Type, Ty ? shapeCode(*Ty) : 0, false, "ac::none").Only.clear();
    }
    if (H.Types.empty() || !Base.Only.empty())
      guess(H.Operation);
    return Error::success();
  }

private:
  Probe &addProbe(StringRef Spelling, StringRef Option, unsigned Stated, bool Rare, StringRef Own) {
    Probe &P = B.Probes.emplace_back(Base);
    P.Source = formatv("ac_try{0}<{1}, {2}, {3}, {4}, {5}>();", Number, B.Probes.size() - 1,
                       Spelling, Stated, Rare, Own);
    if (!Option.empty()) {
      P.Name += " for " + Spelling.str();
      P.Selection.insert(P.Selection.end(), {"--type", Option.str()});
    }
    return P;
  }

  void guess(Op Operation) {
    std::string Own = formatv("ac_own{0}", Number);
    addProbe(Own, "", 0, false, "ac::none");
    for (const Candidate &Each : Candidates) {
      Shape Ty = *Shape::parse(Each.ShapeName);
      if (isDefined(Operation, Ty) && (Base.Only.empty() || is_contained(Base.Only, Ty)) &&
          !(C.IsNvcc && Each.Rare && Ty.Width == 16 && Ty.isFloat()))
        addProbe(Each.Spelling, Each.Spelling, 0, Each.Rare && Base.Only.empty(), Own).Guessed =
            true;
    }
  }

  const Compiler &C;
  Batch &B;
  Probe Base;
  unsigned Number = 0;
};

} // namespace

Expected<Batch> helperBatch(const Compiler &C, CompileJob Job, ArrayRef<Helper> Helpers) {
  std::string File = Job.Source;
  std::string Path = absolutePath(File);
  if (Error E = readFile(File).takeError())
    return E;
  // An #include has no escapes, only two kinds of bracket.
  bool HasQuote = StringRef(Path).contains('"');
  if (Path.find_first_of(HasQuote ? ">\r\n" : "\r\n") != std::string::npos)
    return fail("cannot include a file whose path holds a line break, or both \" and >: " + File);
  Batch B;
  B.Job = std::move(Job);
  if (!C.IsNvcc && !B.Job.target().isAMD())
    B.Job.Flags.insert(B.Job.Flags.begin(), {"-include", C.Kits.data("compat/nv_atomic.h")});
  B.Job.LineTables = true;
  // nvcc and Clang's CUDA include the runtime unasked, so a file written for them counts on it.
  B.Prelude = "#if defined(__HIP__) && __has_include(<hip/hip_runtime.h>)\n"
              "#include <hip/hip_runtime.h>\n#endif\n#include " +
              (HasQuote ? "<" + Path + ">" : '"' + Path + '"') + "\n#line 1 \"" +
              HarnessFile.str() + "\"\n" + kernelPrelude(B.Job.target().vendor()) + Traits.str();
  Writer W(C, B);
  for (const Helper &H : Helpers)
    if (Error E = W.add(H))
      return E;
  B.Prelude += "namespace ac { void probes() {\n";
  B.Epilogue = "} }\n";
  return B;
}

} // namespace atomcheck::runtime
