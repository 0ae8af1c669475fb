// A libFuzzer target for every parser of ours, and for what runs on their results. An input's
// contents choose its reader, so any real file is a seed.
#include "Checks/Compare.h"
#include "Reader/Container.h"
#include "Reader/Isa.h"
#include "Reader/SassScan.h"
#include "Report/Html.h"
#include "Report/Json.h"
#include "Report/Sarif.h"
#include "Report/Summary.h"
#include "Report/Text.h"
#include "Driver/BinarySites.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace llvm;
using namespace atomcheck;

namespace {

/// Stands in for nvdisasm, which is not ours to fuzz.
Expected<std::string> listAsAtomics(StringRef Bytes) {
  std::string Text;
  for (size_t At = 0; At < Bytes.size(); At += SassInstructionSize)
    Text += "/*" + utohexstr(At) + (Bytes[At] % 8 ? "*/ NOP;\n" : "*/ ATOMS.ADD R0, [R1], R2;\n");
  return Text;
}

Error fuzzCubin(StringRef Bytes, const Unit &U, Report &R) {
  Expected<std::vector<CubinFunction>> Functions = readCubin(Bytes, /*WithChains=*/true);
  if (!Functions)
    return Functions.takeError();
  SassScan Scan;
  for (const CubinFunction &F : *Functions) {
    Expected<std::vector<Function>> Decoded = decodeSass(F.Bytes, listAsAtomics);
    if (!Decoded)
      return Decoded.takeError();
    Scan.survey(F.Bytes);
    Decoded->front().Name = F.Name;
    locateByChains(Decoded->front(), F);
    addSitesOfFunction(Decoded->front(), U, R);
  }
  return Scan.learn(listAsAtomics);
}

Error fuzzImage(const Image &I, StringRef Bytes, Report &R) {
  const Target *T = findTarget(I.Arch);
  if (!T || I.Form == Form::Intermediate || T->isAMD() != (I.Form == Form::AmdObject))
    return Error::success();
  Unit U = binaryUnit(I.Arch, /*WantListings=*/true);
  if (I.Form != Form::AmdObject)
    return I.Form == Form::Ptx ? addSitesOfPtx(Bytes, U, R) : fuzzCubin(Bytes, U, R);
  Expected<AmdDecoder> Decoder = AmdDecoder::create(*T);
  return Decoder ? addSitesOfAmdObject(Bytes, *Decoder, hasShortcut(I.Arch), U, R)
                 : Decoder.takeError();
}

Error fuzzContainer(StringRef Bytes, Report &R, bool IsOutermost = true) {
  // Under ASan, a large allocation is slow even if it is never touched.
  constexpr uint64_t MaxUnpacked = 1 << 20;
  Expected<Images> Found = findImages(Bytes);
  if (!Found)
    return Found.takeError();
  for (const Image &I : *Found) {
    if (I.size() > MaxUnpacked)
      continue;
    Expected<std::unique_ptr<MemoryBuffer>> Unpacked = unpack(I);
    if (!Unpacked)
      return Unpacked.takeError();
    StringRef Inner = (*Unpacked)->getBuffer();
    if (Error E = I.Form == Form::Bundle && IsOutermost ? fuzzContainer(Inner, R, false)
                                                        : fuzzImage(I, Inner, R))
      return E;
  }
  return Error::success();
}

/// The text is nvdisasm's answer, for as many distinct instructions as it has lines.
Error fuzzSassText(StringRef Text, Report &R) {
  std::string Bytes;
  for (size_t Line = 0, Lines = Text.count("/*"); Line < Lines; ++Line) {
    Bytes += utostr(Line);
    Bytes.resize((Line + 1) * SassInstructionSize);
  }
  Expected<std::vector<Function>> Decoded =
      decodeSass(StringRef(Bytes), [&](StringRef) -> Expected<std::string> { return Text.str(); });
  if (Decoded)
    addSitesOfFunction(Decoded->front(), binaryUnit("sm_90", true), R);
  return Decoded.takeError();
}

/// One instruction to a line, after a line that names the target. A branch counts lines.
void fuzzAmdText(StringRef Text, Report &R) {
  auto [Arch, Code] = Text.split('\n');
  if (!findTarget(Arch) || !findTarget(Arch)->isAMD())
    return;
  Function F{"f", {}, amdEffects};
  for (StringRef Line : split(Code, '\n')) {
    Inst &I = F.Code.emplace_back(Inst{F.Code.size(), Line.trim().str()});
    describeAmd(I, findTarget(Arch)->Kind);
    if (uint16_t Distance = 0; I.Kind == Kind::Branch && !I.operands().getAsInteger(10, Distance))
      I.Target = I.Address + int16_t(Distance);
  }
  addSitesOfFunction(F, binaryUnit(Arch, true), R);
}

void fuzzIR(StringRef Text) {
  IRText IR(Text);
  for (const auto &[Name, F] : IR.functions()) {
    IR.inlinedFrom(Name, "");
    for (const Request &Asked : F.Requests)
      IR.excerpt(Name, Asked.Where);
  }
}

Error fuzzPtx(StringRef Text, Report &R) {
  Ptx Module(Text, "");
  for (const Function &F : Module.code())
    Module.inlinedFrom(F.Name, "");
  return addSitesOfPtx(Text, binaryUnit("sm_90", true), R);
}

Error fuzzReport(StringRef Text) {
  Expected<Report> R = parseReport(Text);
  if (!R)
    return R.takeError();
  R->normalise();
  Report Half = *R;
  Half.Sites.resize(Half.Sites.size() / 2);
  Diff D = compare(Half, *R);
  std::string Printed;
  raw_string_ostream OS(Printed);
  printJson(*R, OS);
  // What we print, we must read back.
  if (Error E = parseReport(Printed).takeError())
    report_fatal_error(std::move(E));
  printSarif(*R, OS);
  printHtml(*R, OS);
  printMatrixText(*R, {}, OS);
  printBinaryText(*R, {Listing::Isa}, true, OS);
  printDiffText(D, 2, OS);
  return Error::success();
}

Error fuzz(StringRef Input) {
  Report R;
  if (isContainer(Input))
    return fuzzContainer(Input, R);
  if (Input.starts_with("{"))
    return fuzzReport(Input);
  if (Input.contains(".target"))
    return fuzzPtx(Input, R);
  if (Input.contains("/*0"))
    return fuzzSassText(Input, R);
  if (Input.starts_with("gfx"))
    fuzzAmdText(Input, R);
  else
    fuzzIR(Input);
  return Error::success();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  // As in `inspect`. It covers LLVM's disassembler alone; any other crash is reported.
  CrashRecoveryContext::Enable();
  consumeError(fuzz(toStringRef(ArrayRef(Data, Size))));
  return 0;
}
