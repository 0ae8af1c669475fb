// The memory operations seen in machine code, each with where it came from.
#pragma once

#include "Classifier/Classifier.h"
#include "Reader/Cubin.h"
#include "Reader/Ptx.h"

namespace atomcheck {

struct Observation {
  Frames Where;
  /// Null for a PTX instruction that left nothing in the machine code.
  const Inst *Machine = nullptr;
  CasShape Shape;
  /// The PTX instruction that it came from, if there is one.
  const Inst *FromPtx = nullptr;
  CasShape PtxShape;
  /// It directly follows another access with the same location. RDNA runs such accesses as one
  /// clause, which has the location of the first, so this one's may not be its own.
  bool MayShareLocation = false;

  /// The instruction nearest to the source, and the one farthest from it.
  const Inst &earliest() const { return FromPtx ? *FromPtx : *Machine; }
  const Inst &latest() const { return Machine ? *Machine : *FromPtx; }
};

/// What one function of the source became within one function of the machine code. The two differ
/// where ptxas copies a device function into a kernel.
struct Observed {
  std::string SourceName;
  /// Null where there is PTX alone.
  const Function *Machine = nullptr;
  const Function *PtxCode = nullptr;
  std::vector<Observation> Operations;
};

/// Plain loads and stores are costly to locate, and matter only if something asked for an atomic.
Observed observe(const Function &Machine, const CasShapes &Shapes, bool WithPlainAccesses);

/// The parts of a SASS function, by the PTX function that each came from.
std::vector<Observed> observe(const Function &Sass, const CubinFunction &Lines, const Ptx &Module);

Observed observePtxAlone(const Function &PtxCode);

} // namespace atomcheck
