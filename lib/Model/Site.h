// What one atomic became.
#pragma once

#include "Model/Atomic.h"
#include "Model/Author.h"

#include <array>
#include <string>
#include <tuple>
#include <vector>

namespace atomcheck {

enum class Lowering : uint8_t {
  Unknown,
  Native,
  CasLoop,
  Cas,
  Mixed,
  NonAtomic,
  Call,
  Unsupported
};

/// Who wrote a loop.
enum class Origin : uint8_t { Unknown, Compiler, Assembler, Source };

/// Why a loop is there.
enum class Cause : uint8_t {
  Unknown,
  NoInstruction,
  Width,
  Scope,
  Memory,
  Denormals,
  GenericPointer,
  ResultUsed,
  Source,
  /// The instruction exists and is allowed, and the compiler did not use it.
  Missed,
};

enum class Listing : uint8_t { Source, IR, Expanded, Ptx, Isa };
constexpr unsigned ListingCount = 5;

Names enumNames(Lowering);
Names enumNames(Origin);
Names enumNames(Cause);
Names enumNames(Listing);

struct Frame {
  std::string File;
  unsigned Line = 0, Column = 0;
  /// Set once the frame is part of a site. It follows from the file, so comparisons ignore it.
  enum Author Author = Author::User;

  bool inWrapperHeader() const { return Author != Author::User; }
  auto key() const { return std::tie(File, Line, Column); }
  bool operator==(const Frame &Other) const { return key() == Other.key(); }
  std::strong_ordering operator<=>(const Frame &Other) const { return key() <=> Other.key(); }
};

/// The inlining chain, innermost first.
using Frames = std::vector<Frame>;

/// The innermost frame outside wrapper headers, or else the outermost. Null without frames.
const Frame *userFrame(const Frames &Where);

/// One of the ways through a `mixed` site.
struct SitePath {
  Space Memory = Space::Unknown;
  enum Lowering Lowering = Lowering::Unknown;
  bool operator==(const SitePath &) const = default;
};

/// A change that was seen to remove a loop.
struct Fix {
  std::string Change;
  /// What it gives up.
  std::string Cost;
};

/// One atomic, in one instantiation, for one target. The base holds what the source asked for.
struct Site : Atomic {
  std::string Arch;
  /// The file that was inspected; empty in a matrix.
  std::string Input;
  /// The catalogue's name for the case; set in a matrix only.
  std::string CaseId;
  std::string Kernel;
  Frames Where;
  /// The text of the user's line, by which a baseline knows the site when lines move.
  std::string Code;

  enum Lowering Lowering = Lowering::Unknown;
  enum Origin Origin = Origin::Unknown;
  std::vector<std::string> Instructions;
  std::vector<SitePath> Paths;
  /// What the machine code provides.
  enum Scope EmittedScope = Scope::Unknown;
  Ordering EmittedOrder = Ordering::Unknown;
  /// Set only where a minimum or maximum compares with another sign than was asked for.
  Type EmittedType = Type::Unknown;

  enum Cause Cause = Cause::Unknown;
  std::string Reason;
  std::vector<Fix> Fixes;
  /// Part of the vendor's runtime library, such as `printf` or `malloc`.
  bool InRuntime = false;
  /// No gate objects to it: a comment declares this lowering, or its loop is a rare path of
  /// atomics.h.
  bool Declared = false;
  /// In a matrix, what the rules expect.
  enum Lowering Expected = Lowering::Unknown;
  std::array<std::string, ListingCount> Listings;

  bool loops() const { return Lowering == Lowering::CasLoop || Lowering == Lowering::Mixed; }
  bool inAtomicsHeader() const;
  const Frame *userFrame() const { return atomcheck::userFrame(Where); }
  /// That frame and those outside it, which stay the same whatever a header does inside.
  Frames userFrames() const;
  /// Which call in the user's code it is, for one input and target.
  using Place = std::pair<std::string, Frames>;
  Place place() const { return {Kernel, userFrames()}; }
  /// The lowering, with the origin of a loop where it is known: `cas-loop/compiler`.
  std::string verdict() const;
  /// Such as `add f32 global`.
  std::string describe() const;
  /// The same for one atomic from build to build, though lines move or the folder changes.
  std::string identity() const { return identity(Operation); }
  std::string identity(Op As) const;
  std::string &listing(Listing L) { return Listings[static_cast<unsigned>(L)]; }
  const std::string &listing(Listing L) const { return Listings[static_cast<unsigned>(L)]; }
};

/// nvcc puts a static function into a namespace whose name changes from build to build.
std::string withoutInternalNamespace(llvm::StringRef Kernel);

/// How what the machine code provides compares with what the source asked for.
enum class Fit : uint8_t { Unknown, Weaker, Exact, Stronger };
Fit scopeFit(const Site &S);
Fit orderingFit(const Site &S);
/// The scope that matters: no thread outside a block can see its shared memory.
Scope effectiveScope(const Atomic &A);

} // namespace atomcheck
