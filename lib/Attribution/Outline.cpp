#include "Attribution/Outline.h"

#include "Support/Strings.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace atomcheck {
namespace {

struct Word {
  StringRef Text;
  unsigned Line;
  bool IsName, StartsLine;
};

std::vector<Word> lex(const std::string &Source) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  const char *Start = Source.c_str(), *Counted = Start;
  clang::Lexer Lexer({}, Language, Start, Start, Start + Source.size());
  char LineEnd = StringRef(Source).detectEOL().back();
  std::vector<Word> Words;
  unsigned Line = 1;
  for (clang::Token T; Lexer.LexFromRawLexer(T), T.isNot(clang::tok::eof);) {
    const char *End = Lexer.getBufferLocation(), *Begin = End - T.getLength();
    Line += std::count(std::exchange(Counted, Begin), Begin, LineEnd);
    Words.push_back(
        {{Begin, T.getLength()}, Line, T.is(clang::tok::raw_identifier), T.isAtStartOfLine()});
  }
  return Words;
}

bool namesAtomic(StringRef Name) {
  static const Regex Names(
      "^(((un)?safeA|a)tomic(Add|Sub|Min|Max|And|Or|Xor|Exch|CAS|Inc|Dec)(_block|_system)?|"
      "__(hip_|scoped_|nv_)?atomic_(fetch|exchange|compare|[a-z]+_fetch).*|__sync_.*_and_.*|"
      "__nvvm_atom.*|__builtin_amdgcn_(.*atomic.*|ds_f(add|min|max)f)|"
      "fetch_(add|sub|min|max|and|or|xor)|compare_exchange.*)$");
  return mentionsAtomics(Name) && Names.match(Name);
}

/// A macro's name may hide `__device__`.
bool mayMeanDevice(StringRef Name) {
  return Name.contains_insensitive("device") ||
         (Name.size() > 1 && none_of(Name, [](char C) { return isLower(C); }));
}

class Reader {
public:
  explicit Reader(Outline &Into) : Into(Into) {}

  void read(ArrayRef<Word> Words) {
    while (!Words.empty()) {
      if (Words[0].Text == "#" && Words[0].StartsLine) {
        ArrayRef<Word> Rest = Words.drop_front().drop_until([](auto &W) { return W.StartsLine; });
        directive(Words.drop_back(Rest.size()).drop_front());
        Words = Rest;
        continue;
      }
      const Word &W = Words.consume_front();
      Word Next = Words.empty() ? Word{"", W.Line, false, true} : Words[0];
      Into.OffloadsWithOpenMP |= W.Text == "_Pragma" && Words.size() > 1 && offloads(Words[1].Text);
      note(W, Next);
      Depth ? inBody(W) : outside(W, Next);
    }
  }

private:
  static bool offloads(StringRef Pragma) {
    return Pragma.contains("omp") && Pragma.contains("target");
  }

  void directive(ArrayRef<Word> Words) {
    if (Words.empty())
      return;
    StringRef Kind = Words[0].Text;
    StringRef Whole(Kind.begin(), Words.back().Text.end() - Kind.begin());
    Into.OffloadsWithOpenMP |= (Kind == "pragma" || Whole.contains("_Pragma")) && offloads(Whole);
    // A header's guard is the first directive, and holds for every target.
    bool IsGuard = !std::exchange(HadDirective, true) && Kind == "ifndef";
    Conditions += (Kind.starts_with("if") && !IsGuard) - (Kind == "endif");
    if (Kind == "define" && Words.size() > 2 &&
        any_of(Words.drop_front(2), [&](const Word &W) { return isAtomic(W.Text); }))
      AtomicMacros.insert(Words[1].Text);
  }

  bool isAtomic(StringRef Name) const { return AtomicMacros.contains(Name) || namesAtomic(Name); }

  /// Adds a word to the declaration that is being read.
  void note(const Word &W, const Word &Next) {
    Outline::Function &F = Current.Found;
    if (!F.FirstLine) {
      F.FirstLine = W.Line;
      Current.StartsWithMacro = W.IsName && mayMeanDevice(W.Text);
    }
    if (!W.IsName)
      return;
    bool IsMacro = AtomicMacros.contains(W.Text);
    F.MentionsAtomics |= IsMacro || mentionsAtomics(W.Text);
    if (is_contained({"(", "<", "::"}, Next.Text) && (Depth || Current.StartsWithMacro))
      F.Uses.insert(W.Text);
    if ((IsMacro || (Depth && is_contained({"(", "<"}, Next.Text) && namesAtomic(W.Text))) &&
        (F.AtomicCalls.empty() || F.AtomicCalls.back().Line != W.Line))
      F.AtomicCalls.push_back({W.Line, Conditions > 0});
    // A lambda in host code may be device code.
    Current.MayBeDevice |= W.Text == "__device__" || W.Text == "__global__";
  }

  void inBody(const Word &W) {
    Depth += (W.Text == "{") - (W.Text == "}");
    if (!Depth)
      endDefinition(W);
  }

  void outside(const Word &W, const Word &Next) {
    Outline::Function &F = Current.Found;
    Parentheses += (W.Text == "(") - (W.Text == ")");
    if (W.IsName && !Current.HasParameters) {
      // The function's own name is the last before its parameters, and says nothing.
      Current.MayBeDevice |=
          mayMeanDevice(std::exchange(F.Name, W.Text.str())) || W.Text == "global";
      F.IsTemplate |= W.Text == "template" || InTemplate.back();
      F.IsKernel |= W.Text == "__global__" || W.Text == "global";
    }
    Current.HasParameters |= W.Text == "(" && F.Name != "__attribute__" &&
                             F.Name != "__launch_bounds__" && F.Name != "device";
    if (Parentheses > 0)
      return;

    // A macro may be a whole definition, or a function's body.
    bool EndsMacro = W.Text == ")" && (Next.StartsLine || Next.Text == ";" || Next.Text == "}") &&
                     Next.Text != "{";
    if (EndsMacro &&
        (!F.AtomicCalls.empty() || (Current.StartsWithMacro && !Current.MayBeDevice))) {
      Current.MayBeDevice = true;
      endDefinition(W);
    } else if (W.Text == "{" && Current.HasParameters) {
      Depth = 1;
    } else if (is_contained({"{", "}", ";"}, W.Text)) {
      // The braces of a namespace or a class.
      if (W.Text == "{")
        InTemplate.push_back(F.IsTemplate || InTemplate.back());
      else if (W.Text == "}" && InTemplate.size() > 1)
        InTemplate.pop_back();
      Current = {};
    }
  }

  void endDefinition(const Word &Last) {
    Current.Found.LastLine = Last.Line;
    if (Current.MayBeDevice)
      Into.Functions.push_back(std::move(Current.Found));
    Current = {};
  }

  struct Declaration {
    Outline::Function Found;
    bool StartsWithMacro = false, HasParameters = false, MayBeDevice = false;
  };

  Outline &Into;
  Declaration Current;
  StringSet<> AtomicMacros;
  /// For each namespace or class that is open.
  SmallVector<bool> InTemplate = {false};
  /// How many of each are open: braces within a function, parentheses outside one, and `#if`s.
  int Depth = 0, Parentheses = 0, Conditions = 0;
  bool HadDirective = false;
};

} // namespace

bool mentionsAtomics(StringRef Text) {
  return any_of(std::array{"atomic", "Atomic", "ATOMIC", "_atom_", "fence", "asm", "__sync_",
                           "_ds_", "fetch_", "exchange"},
                [&](StringRef Part) { return Text.contains(Part); });
}

Outline::Outline(StringRef Source) {
  // The lexer stops at a NUL.
  std::string Text = withoutByteOrderMark(Source).str();
  Reader(*this).read(lex(Text));
}

} // namespace atomcheck
