#include "Reader/IRText.h"

#include "Reader/Code.h"
#include "Reader/IRAtomic.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;

namespace atomcheck {
namespace {

/// Of a chain of metadata, which damaged IR can make a circle.
constexpr size_t MaxDepth = 1000;

std::string unescape(StringRef Text) {
  std::string Result;
  for (size_t I = 0; I < Text.size(); ++I) {
    uint8_t Byte = 0;
    if (Text[I] == '\\' && I + 2 < Text.size() &&
        tryGetHexFromNibbles(Text[I + 1], Text[I + 2], Byte)) {
      Result += char(Byte);
      I += 2;
    } else {
      I += Text.substr(I).starts_with("\\\\");
      Result += Text[I];
    }
  }
  return Result;
}

/// What follows the first `Key`; empty if there is none.
StringRef after(StringRef Text, StringRef Key) { return Text.split(Key).second; }

unsigned numberAfter(StringRef Text, StringRef Key, unsigned Otherwise = 0) {
  unsigned Number = 0;
  return after(Text, Key).consumeInteger(10, Number) ? Otherwise : Number;
}

std::string stringAfter(StringRef Text, StringRef Key) {
  return unescape(after(Text, Key).split('"').first);
}

std::string pathOf(StringRef File) {
  return sourcePath(stringAfter(File, "filename: \""), stringAfter(File, "directory: \""));
}

/// The first global name in the line.
std::string globalName(StringRef Line) {
  StringRef Rest = after(Line, "@");
  return Rest.starts_with("\"") ? stringAfter(Rest, "\"") : Rest.split('(').first.str();
}

bool isNameChar(char C) { return isAlnum(C) || C == '.' || C == '_' || C == '$' || C == '-'; }

/// The local values of one function.
class Locals {
public:
  Locals(ArrayRef<StringRef> Lines, bool IsKernel) : IsKernel(IsKernel) {
    for (StringRef Line : Lines) {
      auto [Name, Definition] = Line.split(" = ");
      if (Name.consume_front("%"))
        Definitions[Name] = Definition;
      for (StringRef Rest = Definition.empty() ? Line : Definition;
           !(Rest = after(Rest, "%")).empty();)
        Used.insert(Rest.take_while(isNameChar));
    }
  }

  bool isUnused(StringRef Line) const {
    return !Line.consume_front("%") || !Used.contains(Line.take_while(isNameChar));
  }

  /// NVPTX infers address spaces only later, so follow a generic pointer back to its object.
  Space spaceOf(StringRef Pointer) const {
    for (unsigned Step = 0; Step < 32; ++Step) {
      if (Space Stated = irSpace(Pointer); Stated != Space::Generic)
        return Stated;
      StringRef Name = after(Pointer, "%").take_while(isNameChar);
      StringRef Definition = Definitions.lookup(Name);
      if (Definition.empty())
        return IsKernel || Name.empty() ? Space::Global : Space::Generic;
      if (Definition.starts_with("alloca"))
        return Space::Private;
      SmallVector<StringRef, 6> Operands = splitOperands(Definition);
      if (!Definition.starts_with("getelementptr") || Operands.size() < 2)
        return Definition.starts_with("addrspacecast") ? irSpace(Definition) : Space::Generic;
      Pointer = Operands[1];
    }
    return Space::Generic;
  }

  /// Whether the pointer leads back to the hidden arguments of the kernel. The buffers of `printf`
  /// and `malloc` are found there, and nothing of the user's is.
  bool comesFromRuntime(StringRef Pointer) const {
    for (unsigned Step = 0; Step < 32; ++Step) {
      StringRef Definition = Definitions.lookup(Pointer.rsplit('%').second.take_while(isNameChar));
      if (Definition.contains("call "))
        return Definition.contains("@llvm.amdgcn.implicitarg.ptr");
      SmallVector<StringRef, 6> Operands = splitOperands(Definition);
      if (Operands.empty())
        return false;
      bool HasTypeFirst = Definition.starts_with("getelementptr") || Definition.starts_with("load");
      Pointer = Operands[HasTypeFirst && Operands.size() > 1];
      // A phi names its value before its block.
      if (Definition.starts_with("phi"))
        Pointer = Pointer.split(',').first;
    }
    return false;
  }

private:
  bool IsKernel;
  DenseMap<StringRef, StringRef> Definitions;
  DenseSet<StringRef> Used;
};

Set<Permission> permissions(StringRef Line, StringRef FunctionAttributes) {
  bool Unsafe = FunctionAttributes.contains("\"amdgpu-unsafe-fp-atomics\"=\"true\"");
  Set<Permission> Allowed;
  if (Unsafe || Line.contains("no.fine.grained.memory"))
    Allowed.insert(Permission::NoFineGrained);
  if (Line.contains("no.remote.memory"))
    Allowed.insert(Permission::NoRemote);
  if (Unsafe || Line.contains("ignore.denormal") || FunctionAttributes.contains("preserve-sign") ||
      FunctionAttributes.contains("preservesign"))
    Allowed.insert(Permission::FlushDenormals);
  return Allowed;
}

SmallVector<StringRef, 0> instructionLines(StringRef Body) {
  SmallVector<StringRef, 0> Lines;
  for (StringRef Line : drop_begin(split(Body, '\n')))
    Lines.push_back(Line.trim());
  return Lines;
}

/// Empty if the line begins no block.
StringRef labelOf(StringRef Line) {
  StringRef First =
      Line.starts_with("\"") ? Line.take_front(Line.find("\":") + 2) : Line.split(' ').first;
  return First.consume_back(":") ? First.trim('"') : "";
}

/// The blocks count in the order of their text.
std::vector<SmallVector<unsigned, 2>> successorsOf(ArrayRef<StringRef> Lines) {
  DenseMap<StringRef, unsigned> Numbers;
  for (StringRef Line : Lines)
    if (StringRef Label = labelOf(Line); !Label.empty())
      Numbers.try_emplace(Label, Numbers.size() + 1);
  std::vector<SmallVector<unsigned, 2>> Successors(1);
  // An entry block that has a label follows an empty one.
  if (!Lines.empty() && !labelOf(Lines.front()).empty())
    Successors[0] = {1};
  for (StringRef Line : Lines) {
    if (!labelOf(Line).empty())
      Successors.emplace_back();
    while (!(Line = after(Line, "label %")).empty())
      Successors.back().push_back(Numbers.lookup(
          Line.starts_with("\"") ? Line.substr(1).split('"').first : Line.take_while(isNameChar)));
  }
  return Successors;
}

} // namespace

IRText::IRText(StringRef Text)
    : TargetCpu(after(Text, "\"target-cpu\"=\"").split('"').first),
      IsNvptx(after(Text, "target triple = \"").starts_with("nvptx")) {
  std::vector<StringRef> Bodies;
  const char *BodyStart = nullptr;
  for (StringRef Line : split(Text, '\n')) {
    if (Line.starts_with("define ")) {
      BodyStart = Line.data();
    } else if (BodyStart && Line.starts_with("}")) {
      Bodies.emplace_back(BodyStart, Line.data() + 1 - BodyStart);
      BodyStart = nullptr;
    } else if (Line.starts_with("declare ")) {
      Declared.insert(globalName(Line));
    } else if (Line.starts_with("attributes #")) {
      Attributes[numberAfter(Line, "#")] = Line;
    } else if (Line.size() > 1 && Line[0] == '!' && isDigit(Line[1])) {
      Metadata[numberAfter(Line, "!") & INT_MAX] = Line;
    }
  }
  // Before Clang 20, metadata marked NVPTX kernels.
  for (StringRef Node : make_second_range(Metadata))
    if (Node.contains(", !\"kernel\", i32 1"))
      Functions[after(Node, "@").split(',').first].IsKernel = true;
  for (StringRef Body : Bodies)
    readFunction(Body);
}

StringRef IRText::node(StringRef Text, StringRef Field) const {
  return Metadata.lookup(numberAfter(Text, Field, INT_MAX) & INT_MAX);
}

Frames IRText::chain(StringRef Location) const {
  Frames Where;
  for (StringRef At = Location; !At.empty() && Where.size() < MaxDepth;
       At = node(At, "inlinedAt: !")) {
    StringRef File = node(node(At, "scope: !"), "file: !");
    Where.push_back({pathOf(File), numberAfter(At, "line: "), numberAfter(At, "column: ")});
  }
  return Where;
}

std::string IRText::functionAt(StringRef Location) const {
  StringRef Scope = node(Location, "scope: !");
  for (size_t Depth = 0; Depth < MaxDepth && Scope.contains("!DILexicalBlock"); ++Depth)
    Scope = node(Scope, "scope: !");
  return stringAfter(Scope, "name: \"");
}

void IRText::forEachLocation(StringRef Function, function_ref<void(StringRef)> Visit) const {
  DenseSet<const char *> Seen;
  auto Found = Functions.find(Function);
  for (StringRef Line : instructionLines(Found == Functions.end() ? "" : Found->second.Text))
    for (StringRef At = node(Line, "!dbg !"); !At.empty() && Seen.insert(At.data()).second;
         At = node(At, "inlinedAt: !"))
      Visit(At);
}

Marks IRText::marksIn(StringRef Function) const {
  Marks Found;
  forEachLocation(Function, [&](StringRef At) {
    if (std::string Name = functionAt(At); Name.starts_with(MarkPrefix))
      Found[chain(node(At, "inlinedAt: !"))] = std::move(Name);
  });
  return Found;
}

void IRText::addLines(StringRef Function, StringRef File, std::set<unsigned> &Into) const {
  DenseMap<const char *, bool> IsThatFile;
  forEachLocation(Function, [&](StringRef At) {
    StringRef Node = node(node(At, "scope: !"), "file: !");
    auto [Entry, IsNew] = IsThatFile.try_emplace(Node.data());
    if (IsNew)
      Entry->second = pathOf(Node) == File;
    if (Entry->second)
      Into.insert(numberAfter(At, "line: "));
  });
}

void IRText::readFunction(StringRef Text) {
  StringRef Header = Text.split('\n').first;
  SourceFunction &F = Functions[globalName(Header)];
  F.Text = Text;
  F.IsKernel |= Header.split('@').first.contains("_kernel ");
  F.HasInlineAsm = Text.contains(" asm ");
  F.HasLoop = Text.contains("!llvm.loop");
  StringRef Attrs =
      Attributes.lookup(numberAfter(Header.rsplit(')').second, "#", INT_MAX) & INT_MAX);

  if (Attrs.empty())
    Attrs = Header;

  SmallVector<StringRef, 0> Lines = instructionLines(Text);
  std::optional<Locals> Values;
  std::set<Frames> RuntimeCalls;
  unsigned Block = 0;
  for (auto [N, Line] : enumerate(Lines)) {
    Block += !labelOf(Line).empty();
    StringRef Instruction = Line.starts_with("%") ? after(Line, " = ") : Line;
    std::optional<IRAtomic> Found;
    std::string Callee;
    if (Instruction.split('(').first.contains("call ") && !Instruction.contains(" asm ")) {
      Callee = globalName(Instruction);
      // The library has no lines, so all of it takes that of the call. It wakes the host for
      // `printf` and `malloc`. A macro can put the user's own atomics at the same place.
      if (StringRef(Callee).starts_with("llvm.amdgcn.s.sendmsg") ||
          StringRef(Callee).starts_with("__ockl_hostcall"))
        RuntimeCalls.insert(locate(Line));
      if (Declared.contains(Callee))
        Found = readIRCall(Callee, Instruction);
      else
        F.Calls.push_back({Callee, locate(Line)});
    } else {
      Found = readIRAtomic(Instruction);
    }
    if (!Found)
      continue;
    // The fences around a barrier are `__syncthreads`, not the program's atomics.
    if (Found->Operation == Op::Fence && Found->Scope <= Scope::Block &&
        ((N && Lines[N - 1].contains(".barrier")) ||
         (N + 1 < Lines.size() && Lines[N + 1].contains(".barrier"))))
      continue;

    if (!Values)
      Values.emplace(Lines, F.IsKernel);
    Request R{*Found, locate(Line), permissions(Line, Attrs), std::nullopt, Callee};
    if (int Value = 0; !Found->Operand.getAsInteger(10, Value))
      R.Operand = Value;
    if (IsNvptx && numberAfter(Found->Pointer, "addrspace(") == NvptxClusterSpace)
      R.Memory = Space::Cluster;
    else if (!Found->Pointer.empty())
      R.Memory = Values->spaceOf(Found->Pointer);
    if (R.Ty == Type::Unknown)
      R.TypeName = Found->TypeName;
    R.InnermostFunction = functionAt(node(Line, "!dbg !"));
    R.Block = Block;
    R.InRuntime = !IsNvptx && Values->comesFromRuntime(Found->Pointer);
    if (Values->isUnused(Line))
      R.Allowed.insert(Permission::ResultUnused);
    F.Requests.push_back(std::move(R));
  }
  for (Request &R : F.Requests)
    R.InRuntime &= RuntimeCalls.contains(R.Where);
  if (F.Requests.size() > 1)
    F.Successors = successorsOf(Lines);
}

std::string IRText::excerpt(StringRef Function, const Frames &Where) const {
  auto Found = Functions.find(Function);
  if (Found == Functions.end())
    return "";
  // One pass serves all of the function's sites.
  auto [Entry, IsNew] = Excerpts.try_emplace(Function);
  StringRef Label;
  for (StringRef Line : instructionLines(IsNew ? Found->second.Text : "")) {
    if (Line.split(' ').first.ends_with(":")) {
      Label = Line.split(' ').first;
    } else if (Line.size() > 1) {
      Excerpt &E = Entry->second[locate(Line)];
      if (std::exchange(E.Label, Label) != Label && !E.Text.empty())
        E.Text += Label.str() + "\n";
      auto [Before, Rest] = Line.split(", !dbg !");
      E.Text += ("  " + Before + Rest.drop_while(isDigit) + "\n").str();
    }
  }
  return Entry->second[Where].Text;
}

} // namespace atomcheck
