#include "Reader/Ptx.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomcheck {
namespace {

bool isNameChar(char C) { return isAlnum(C) || C == '_' || C == '$' || C == '%'; }

unsigned takeNumber(StringRef &Text) {
  unsigned Number = 0;
  Text = Text.ltrim();
  return Text.consumeInteger(10, Number) ? 0 : Number;
}

/// The strings of a `.file` directive, joined as a path. Bytes beyond ASCII come as octal escapes.
std::string fileName(StringRef Text) {
  std::string Path;
  bool Inside = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    unsigned Byte = 0;
    if (Text[I] == '"') {
      Inside = !Inside;
      if (Inside && !Path.empty())
        Path += '/';
    } else if (Inside && Text[I] == '\\' && !Text.substr(I + 1, 3).getAsInteger(8, Byte)) {
      Path += char(Byte);
      I += 3;
    } else if (Inside) {
      I += Text[I] == '\\' && I + 1 < Text.size();
      Path += Text[I];
    }
  }
  return Path;
}

/// What a section holds from a label on, in lines such as `.b8 95,90,0`.
std::string stringAt(StringRef Section, StringRef Label) {
  std::string Text;
  for (StringRef Rest = Section.split(Label.str() + ":").second;;) {
    Rest = Rest.ltrim(", \t\r\n");
    Rest.consume_front(".b8");
    unsigned Byte = takeNumber(Rest);
    if (!Byte)
      return Text;
    Text += char(Byte);
  }
}

/// The name in `.visible .func (.param .b32 result) name(`.
StringRef nameAfterResult(StringRef Text) {
  Text = Text.ltrim();
  if (Text.starts_with("("))
    Text = Text.split(')').second.ltrim(", \t");
  return Text.take_while(isNameChar);
}

} // namespace

bool isPtxAtomic(const Inst &I) { return I.Access.Order != Ordering::Unknown; }

Ptx::Ptx(StringRef Text, StringRef Directory) : Directory(Directory) {
  std::string Header, Statement;
  unsigned Number = 0, StatementLine = 0, Depth = 0;
  bool InFunction = false;
  for (StringRef Whole : split(Text, '\n')) {
    ++Number;
    auto [Line, Comment] = Whole.split("//");
    Line = Line.trim();
    StringRef Directive = Line.take_until(isSpace), Operands = Line.drop_front(Directive.size());
    if (Directive == ".file") {
      unsigned File = takeNumber(Operands);
      Files[File] = sourcePath(fileName(Whole), Directory);
      continue;
    }
    if (Directive == ".loc") {
      readLocation(Operands, Comment, Number);
      continue;
    }
    if (Directive == ".section" && Operands.contains(".debug_str"))
      DebugStrings = Text.drop_front(Whole.data() - Text.data());
    if (Directive == ".target")
      TargetName = Operands.ltrim().take_while(isNameChar);

    // Statements end at a semicolon, and may share a line or span several.
    for (char C : Line) {
      std::string &Open = Depth ? Statement : Header;
      if (C == '{' && (!Depth || Statement.empty())) {
        if (!Depth++) {
          StringRef Entry = StringRef(Header).split(".entry").second;
          StringRef Name =
              nameAfterResult(Entry.empty() ? StringRef(Header).split(".func").second : Entry);
          InFunction = !Name.empty();
          if (InFunction) {
            Code.push_back({Name.str(), {}, [this](const Inst &I) { return locate(I); }});
            Functions[Name].IsKernel = !Entry.empty();
            LocationFrom[Number] = std::nullopt;
          }
          Header.clear();
        }
      } else if (C == '}' && Depth && (!InFunction || Statement.empty())) {
        if (!--Depth && InFunction)
          finishFunction();
      } else if (Depth && !InFunction) {
        // The data of a variable or a debug section.
      } else if (C == ';') {
        if (Depth)
          addStatement(Statement, StatementLine);
        Open.clear();
      } else if (C == ':' && Depth && all_of(StringRef(Statement).rtrim(), isNameChar)) {
        Labels[StringRef(Statement).rtrim()].push_back(Number);
        Statement.clear();
      } else if (!isSpace(C) || (!Open.empty() && Open.back() != ' ')) {
        StatementLine = Open.empty() ? Number : StatementLine;
        Open += isSpace(C) ? ' ' : C;
      }
    }
    if (std::string &Open = Depth ? Statement : Header; !Open.empty() && Open.back() != ' ')
      Open += ' ';
  }
  for (const Function &F : Code)
    for (const Inst &I : F.Code)
      if (I.Kind == Kind::Call) {
        Functions[F.Name].Calls.push_back({I.Callee.str(), locate(I)});
        CallsIndirectly |= I.Callee.starts_with("%");
      }
}

void Ptx::readLocation(StringRef Operands, StringRef Comment, unsigned Line) {
  auto TakeKey = [](StringRef &Text) {
    return std::tuple{takeNumber(Text), takeNumber(Text), takeNumber(Text)};
  };
  Location L;
  std::tie(L.File, L.Line, L.Column) = TakeKey(Operands);
  L.Comment = Comment;
  L.Function = Operands.split("function_name").second.ltrim().take_while(isNameChar);
  // The call site's own chain is that of the latest directive for it.
  if (StringRef Caller = Operands.split("inlined_at").second; !Caller.empty()) {
    auto Key = TakeKey(Caller);
    auto [Entry, IsNew] = Latest.try_emplace(Key, Locations.size());
    if (IsNew)
      Locations.push_back({std::get<0>(Key), std::get<1>(Key), std::get<2>(Key)});
    L.Parent = Entry->second;
  }
  LocationFrom[Line] = Latest[{L.File, L.Line, L.Column}] = Locations.size();
  Locations.push_back(L);
}

void Ptx::addStatement(StringRef Statement, unsigned Line) {
  if (Statement.empty() || Statement.starts_with("."))
    return;
  Code.back().Code.emplace_back(Statements.emplace_back(Statement).describe()).Address = Line;
}

void Ptx::finishFunction() {
  for (Inst &I : Code.back().Code) {
    if (I.Kind != Kind::Branch)
      continue;
    SmallVector<StringRef, 6> Operands = static_cast<const PtxInstruction *>(I.Form)->operands();
    // Inline PTX may repeat a label in scopes of its own; a branch means the nearest.
    auto Distance = [&](uint64_t Line) { return std::abs(int64_t(Line - I.Address)); };
    for (unsigned Line : Labels.lookup(Operands.empty() ? "" : Operands.front()))
      if (I.Target == Inst::Nowhere || Distance(Line) < Distance(I.Target))
        I.Target = Line;
    Functions[Code.back().Name].HasLoop |= I.Target <= I.Address;
    // A label may stand on a line of its own.
    auto First =
        partition_point(Code.back().Code, [&](const Inst &J) { return J.Address < I.Target; });
    I.Target = First == Code.back().Code.end() ? Inst::Nowhere : First->Address;
  }
  Labels.clear();
}

const Function *Ptx::functionAt(unsigned Line) const {
  // Only an empty function breaks the order, and it holds no line.
  for (auto It = partition_point(
           Code,
           [&](const Function &F) { return !F.Code.empty() && F.Code.back().Address < Line; });
       It != Code.end(); ++It)
    if (!It->Code.empty() && It->Code.back().Address >= Line)
      return It->Code.front().Address <= Line ? &*It : nullptr;
  return nullptr;
}

const std::string &Ptx::resolve(StringRef Name) const {
  auto [Entry, IsNew] = Resolved.try_emplace(Name);
  if (!IsNew)
    return Entry->second;
  // Clang cuts from a path whatever it has in common with the current folder.
  for (StringRef Base = Directory; !Base.empty(); Base = sys::path::parent_path(Base)) {
    std::string Path = sourcePath(Name, Base);
    if (is_contained(make_second_range(Files), Path))
      return Entry->second = Path;
    if (Entry->second.empty() && sys::fs::exists(Path))
      Entry->second = Path;
  }
  if (Entry->second.empty())
    Entry->second = sourcePath(Name, Directory);
  return Entry->second;
}

std::optional<size_t> Ptx::locationOf(const Inst &I) const {
  auto From = LocationFrom.upper_bound(I.Address);
  return From == LocationFrom.begin() ? std::nullopt : std::prev(From)->second;
}

Frames Ptx::locate(const Inst &I) const { return chain(locationOf(I)); }

Marks Ptx::marksIn(StringRef Name) const {
  Marks Found;
  auto F = find_if(Code, [&](const Function &Each) { return Each.Name == Name; });
  if (F == Code.end())
    return Found;
  for (const Inst &I : make_filter_range(F->Code, isPtxAtomic))
    for (std::optional<size_t> Index = locationOf(I); Index; Index = Locations[*Index].Parent) {
      const Location &L = Locations[*Index];
      auto Path = Files.find(L.File);
      if (Path == Files.end() || !Path->second.ends_with("/atomcheck_marks.h") ||
          L.Function.empty())
        continue;
      // The name comes after its result type, and before the names of other marks in its arguments.
      std::string Whole = demangle(stringAt(DebugStrings, L.Function));
      Found[chain(L.Parent)] = StringRef(Whole).substr(Whole.find(MarkPrefix));
    }
  return Found;
}

std::set<unsigned> Ptx::linesOf(StringRef File) const {
  std::set<unsigned> Lines;
  for (const Location &L : Locations)
    if (auto Path = Files.find(L.File); Path != Files.end() && Path->second == File)
      Lines.insert(L.Line);
  return Lines;
}

Frames Ptx::chain(std::optional<size_t> Index) const {
  Frames Where;
  if (Index && !Locations[*Index].Parent && Locations[*Index].Comment.contains(" @[ ")) {
    // As in `inner.h:177:10 @[ outer.cu:10:3 ]`, where a column of 0 is left out.
    for (StringRef Place : split(Locations[*Index].Comment.rtrim("] \r").ltrim(), " @[ ")) {
      Frame &F = Where.emplace_back();
      for (unsigned Number = 0, Count = 0;
           Count < 2 && !Place.rsplit(':').second.getAsInteger(10, Number); ++Count) {
        F.Column = std::exchange(F.Line, Number);
        Place = Place.rsplit(':').first;
      }
      F.File = resolve(Place);
    }
    return Where;
  }
  for (; Index; Index = Locations[*Index].Parent) {
    const Location &L = Locations[*Index];
    auto File = Files.find(L.File);
    Where.push_back({File == Files.end() ? "" : File->second, L.Line, L.Column});
  }
  return Where;
}

} // namespace atomcheck
