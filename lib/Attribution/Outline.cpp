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
  return Name.contains_insensitive("atom") || Name.contains('_') ? Names.match(Name) : false;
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
      bool IsCalled = W.IsName && !Words.empty() && (Words[0].Text == "(" || Words[0].Text == "<");
      Depth ? inBody(W, IsCalled) : outside(W, Words.empty() || Words[0].StartsLine);
    }
  }

private:
  void directive(ArrayRef<Word> Words) {
    auto Has = [&](StringRef Text) {
      return any_of(Words, [&](auto &W) { return W.Text == Text; });
    };
    if (Words.empty())
      return;
    Conditions += Words[0].Text.starts_with("if") - (Words[0].Text == "endif");
    Into.OffloadsWithOpenMP |= Words[0].Text == "pragma" && Has("omp") && Has("target");
  }

  void inBody(const Word &W, bool IsCalled) {
    Depth += (W.Text == "{") - (W.Text == "}");
    bool IsKeyword = is_contained({"if", "for", "while", "switch", "return", "sizeof"}, W.Text);
    Current.Calls |=
        (IsCalled && !IsKeyword) || W.Text.starts_with("asm") || W.Text.starts_with("__asm");
    if (IsCalled && namesAtomic(W.Text) &&
        (Into.AtomicCalls.empty() || Into.AtomicCalls.back().Line != W.Line))
      Into.AtomicCalls.push_back({W.Line, Conditions > 0});
    if (!Depth)
      endDefinition(W);
  }

  void outside(const Word &W, bool EndsLine) {
    if (!Current.FirstLine)
      Current = {.FirstLine = W.Line, .StartsWithMacro = W.IsName && mayMeanDevice(W.Text)};
    Parentheses += (W.Text == "(") - (W.Text == ")");
    if (W.IsName && !Current.HasParameters) {
      // The function's own name is the last before its parameters, and says nothing.
      Current.MayBeDevice |= mayMeanDevice(std::exchange(Current.LastName, W.Text));
      Current.IsTemplate |= W.Text == "template";
      Current.IsKernel |= W.Text == "__global__";
    }
    Current.Calls |= W.Text.contains_insensitive("atomic");
    Current.HasParameters |=
        W.Text == "(" && !Current.LastName.starts_with("__") && Current.LastName != "device";

    bool IsMacroUse =
        Current.StartsWithMacro && !Current.MayBeDevice && W.Text == ")" && !Parentheses;
    if (IsMacroUse && (EndsLine || Current.Calls))
      Into.DeviceFunctions.push_back({Current.FirstLine, W.Line});
    if (Parentheses > 0)
      return;
    if (W.Text == "{" && Current.HasParameters) {
      Depth = 1;
    } else if (is_contained({"{", "}", ";"}, W.Text) || (IsMacroUse && EndsLine)) {
      // The braces of a namespace or a class.
      if (W.Text == "{")
        InTemplate.push_back(Current.IsTemplate || InTemplate.back());
      else if (W.Text == "}" && InTemplate.size() > 1)
        InTemplate.pop_back();
      Current = {};
    }
  }

  void endDefinition(const Word &Last) {
    if (Current.MayBeDevice && Current.Calls && !Current.IsKernel && !Current.IsTemplate &&
        !InTemplate.back())
      Into.DeviceFunctions.push_back({Current.FirstLine, Last.Line});
    Current = {};
  }

  /// The declaration that is being read.
  struct Declaration {
    unsigned FirstLine = 0;
    bool StartsWithMacro = false;
    StringRef LastName = {};
    bool HasParameters = false, MayBeDevice = false, IsKernel = false, IsTemplate = false;
    bool Calls = false;
  };

  Outline &Into;
  Declaration Current;
  /// For each namespace or class that is open.
  SmallVector<bool> InTemplate = {false};
  /// How many of each are open: braces within a function, parentheses outside one, and `#if`s.
  int Depth = 0, Parentheses = 0, Conditions = 0;
};

} // namespace

Outline::Outline(StringRef Source) {
  // The lexer stops at a NUL.
  std::string Text = withoutByteOrderMark(Source).str();
  Reader(*this).read(lex(Text));
}

} // namespace atomcheck
