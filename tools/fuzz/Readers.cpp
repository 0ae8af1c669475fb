// A libFuzzer target for every parser of ours, and for what runs on their results. An input's
// contents choose its reader, so any real file is a seed.
#include "Checks/Compare.h"
#include "Driver/BinarySites.h"
#include "Reader/AmdJumps.h"
#include "Reader/Container.h"
#include "Reader/Cubin.h"
#include "Reader/IRText.h"
#include "Reader/Ptx.h"
#include "Reader/SassScan.h"
#include "Report/Html.h"
#include "Report/Json.h"
#include "Report/Sarif.h"
#include "Report/Summary.h"
#include "Report/Text.h"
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

Error fuzzCubin(StringRef Bytes, const BinarySites &Sites, Report &R) {
  Expected<std::vector<CubinFunction>> Functions = readCubin(Bytes, /*WithChains=*/true);
  if (!Functions)
    return Functions.takeError();
  SassScan Scan;
  SassDecoder Decoder(Sites.T);
  for (const CubinFunction &F : *Functions) {
    Expected<std::vector<Function>> Decoded = decodeSass(Decoder, F.Bytes, listAsAtomics);
    if (!Decoded)
      return Decoded.takeError();
    Scan.survey(F.Bytes);
    Decoded->front().Name = F.Name;
    locateByChains(Decoded->front(), F);
    Sites.addFunctions(Decoded->front(), R);
  }
  return Scan.learn(Sites.T, listAsAtomics);
}

Error fuzzImage(const Image &I, StringRef Bytes, Report &R) {
  const Target *T = findTarget(I.Arch);
  if (!T || I.Form == Form::Intermediate || T->isAMD() != (I.Form == Form::AmdObject))
    return Error::success();
  BinarySites Sites(I.Arch, /*WantListings=*/true);
  if (I.Form != Form::AmdObject)
    return I.Form == Form::Ptx ? Sites.addPtx(Bytes, R) : fuzzCubin(Bytes, Sites, R);
  Expected<AmdDecoder> Decoder = AmdDecoder::create(*T);
  return Decoder ? Sites.addAmdObject(Bytes, *Decoder, T->QuickScan, R) : Decoder.takeError();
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
  BinarySites Sites("sm_90", /*WantListings=*/true);
  SassDecoder Decoder(Sites.T);
  Expected<std::vector<Function>> Decoded = decodeSass(
      Decoder, StringRef(Bytes), [&](StringRef) -> Expected<std::string> { return Text.str(); });
  if (Decoded)
    Sites.addFunctions(Decoded->front(), R);
  return Decoded.takeError();
}

/// Bare machine code, after a line that names the target.
void fuzzAmdCode(StringRef Input, Report &R) {
  auto [Arch, Bytes] = Input.split('\n');
  if (!findTarget(Arch) || !findTarget(Arch)->isAMD())
    return;
  BinarySites Sites(Arch, /*WantListings=*/true);
  AmdDecoder Decoder = cantFail(AmdDecoder::create(Sites.T));
  Function F{"f"};
  Decoder.decode(Bytes, 0, F);
  resolveJumps(F, {});
  Sites.addFunctions(F, R);
}

void fuzzIR(StringRef Text) {
  IRText IR(Text);
  for (const auto &[Name, F] : IR.functions()) {
    IR.marksIn(Name);
    for (const Request &Asked : F.Requests)
      IR.excerpt(Name, Asked.Where);
  }
}

Error fuzzPtx(StringRef Text, Report &R) {
  Ptx Module(Text, "");
  for (const Function &F : Module.code())
    Module.marksIn(F.Name);
  return BinarySites("sm_90", /*WantListings=*/true).addPtx(Text, R);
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
    fuzzAmdCode(Input, R);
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
