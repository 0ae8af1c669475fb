// Reports for a terminal. The stream decides whether there is colour.
#pragma once

#include "Model/Diff.h"
#include "Support/Strings.h"
#include "llvm/Support/raw_ostream.h"

namespace atomcheck {

/// An atomic to a row and a target to a column, then why each loop is there, then the findings.
void printInspectText(const Report &R, Set<Listing> Show, llvm::raw_ostream &OS);
/// Operations against targets, with rows that agree folded together.
void printMatrixText(const Report &R, Set<Listing> Show, llvm::raw_ostream &OS);
/// `Limit` caps the groups shown of each trend; 0 shows every group and every site.
void printDiffText(const Diff &D, unsigned Limit, llvm::raw_ostream &OS);

// The parts that those share.

std::string describeFinding(const Finding &F);
std::string describeFix(const Fix &F);
std::string describeOmission(const Omission &O);

struct Cell {
  std::string Text;
  llvm::raw_ostream::Colors Colour = llvm::raw_ostream::RESET;
};
llvm::raw_ostream::Colors colourOf(Lowering L);
/// Aligns the columns. The first row is the heading; a row of one cell spans the table.
void printTable(llvm::ArrayRef<std::vector<Cell>> Rows, llvm::raw_ostream &OS);
/// A line that reads like one of Clang's: `file:1:2: warning: message`.
void printDiagnostic(const Frame &At, llvm::StringRef Label, const llvm::Twine &Message,
                     llvm::raw_ostream &OS);
void printListings(const Site &S, Set<Listing> Show, llvm::raw_ostream &OS);
/// The findings, then what was skipped.
void printFindings(const Report &R, llvm::raw_ostream &OS);
/// How many sites of each lowering each target has.
void printTotals(const Report &R, llvm::raw_ostream &OS);

} // namespace atomcheck
