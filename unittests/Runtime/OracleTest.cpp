// The reference model and the oracle, against arithmetic and searches that share no code with them.
#include "Runtime/Oracle/Oracle.h"
#include "Runtime/Oracle/Launch.h"

#include "llvm/ADT/APFloat.h"
#include <gtest/gtest.h>

#include <numeric>
#include <random>

using namespace atomcheck;
using namespace atomcheck::runtime;
using llvm::APFloat, llvm::APInt;

namespace {

Shape shape(llvm::StringRef Name) { return *Shape::parse(Name); }

std::mt19937_64 seeded(uint64_t Seed) { return std::mt19937_64(Seed); }

TEST(Shape, NamesGoBothWays) {
  for (const char *Name : {"bool", "i8", "u128", "f16", "bf16", "v2bf16", "v3f32", "v2f64"})
    EXPECT_EQ(shape(Name).name(), Name);
  for (const char *Name : {"", "int", "u7", "f8", "bf32", "v4f64", "v0i8", "i256", "float2"})
    EXPECT_FALSE(Shape::parse(Name)) << Name;
}

TEST(Reference, FloatAddsRoundOnce) {
  auto Random = seeded(1);
  for (auto [Name, Format] :
       {std::pair("f16", &APFloat::IEEEhalf()), std::pair("bf16", &APFloat::BFloat()),
        std::pair("f32", &APFloat::IEEEsingle()), std::pair("f64", &APFloat::IEEEdouble())}) {
    Semantics Add{Op::Add, shape(Name)};
    unsigned Width = Add.Ty.Width;
    for (unsigned I = 0; I < 20000; ++I) {
      // Operands of like size, so that most sums need rounding.
      auto A = uint64_t(Random() & ones(Width));
      auto B = uint64_t(A ^ (Random() & (ones(Add.Ty.fractionBits() + 4) | Add.Ty.signBit())));
      APFloat Sum = APFloat(*Format, APInt(Width, A)) + APFloat(*Format, APInt(Width, B));
      ASSERT_EQ(uint64_t(Add.key(Add.apply(A, B))),
                uint64_t(Add.key(Sum.bitcastToAPInt().getZExtValue())))
          << Name << ' ' << A << ' ' << B;
    }
  }
}

TEST(Reference, IncAndDecWrapAtTheirLimit) {
  Semantics Inc{Op::Inc, shape("u32")}, Dec{Op::Dec, shape("u32")};
  EXPECT_TRUE(Inc.apply(0, 1) == 1 && Inc.apply(1, 1) == 0 && Inc.apply(9, 1) == 0);
  EXPECT_TRUE(Dec.apply(0, 7) == 7 && Dec.apply(7, 7) == 6 && Dec.apply(9, 7) == 7);
}

/// The chain of results that judges crowds must agree with trying every order.
TEST(History, ChainAgreesWithBruteForce) {
  auto Random = seeded(2);
  unsigned Fitting = 0;
  constexpr unsigned Rounds = 300, Calls = Trial::MaxSmall + 1;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    Semantics M{Round % 2 ? Op::Xor : Op::Xchg, shape("u8")};
    History H;
    for (unsigned I = 0; I < Calls; ++I) {
      H.Steps.push_back({Random() % 4, 0, H.Final});
      H.Final = M.apply(H.Final, H.Steps.back().Operand);
    }
    // Two changes can make a cycle that balances but is cut off from the rest.
    for (unsigned Changes = Round % 3; Changes; --Changes)
      H.Steps[Random() % Calls].Returned = Random() % 4;
    std::array<unsigned, Calls> Order;
    std::iota(Order.begin(), Order.end(), 0);
    bool Fits = false;
    do {
      Bits State = H.Initial;
      Fits = llvm::all_of(Order, [&](unsigned I) {
        return std::exchange(State, M.apply(State, H.Steps[I].Operand)) == H.Steps[I].Returned;
      });
      Fits &= State == H.Final;
    } while (!Fits && std::next_permutation(Order.begin(), Order.end()));
    ASSERT_EQ(H.fits(M, true), Fits) << Round;
    Fitting += Fits;
  }
  EXPECT_GT(Fitting, Rounds / 4);
  EXPECT_LT(Fitting, Rounds * 3 / 4);
}

TEST(History, ACycleOfItsOwnIsNoOrder) {
  History H;
  H.Steps.assign(6, {0, 0, 0});
  H.Steps.append({{5, 0, 4}, {4, 0, 5}});
  EXPECT_FALSE(H.fits({Op::Xchg, shape("u8")}, true));
}

/// A serial run of each trial, in reverse, is accepted; with any one bit of memory flipped, a run
/// that returns its old values is not.
TEST(Oracle, AcceptsSerialRunsAndNoOthers) {
  auto Random = seeded(3);
  for (Op Does : {Op::Add, Op::Min, Op::Nand, Op::Xchg, Op::Cas, Op::Dec})
    for (const char *Name : {"i8", "u16", "u64", "i128"}) {
      Subject S{Does, shape(Name)};
      Oracle Judge(S);
      unsigned Size = S.Ty.bytes();
      for (const Trial &T : makeTrials(S, 1)) {
        Arena Memory = T.Memory;
        std::vector<uint8_t> Results(T.Calls.size() * Size);
        for (size_t I = T.Calls.size(); I--;) {
          const Call &C = T.Calls[I];
          Bits Old = readBits(&Memory[C.Offset], Size);
          writeBits(&Results[I * Size], Size, Old);
          writeBits(&Memory[C.Offset], Size,
                    Semantics{Does, S.Ty}.apply(Old, C.Operand, C.Expected));
        }
        ASSERT_TRUE(Judge.accepts(T, {Memory.data(), Results.data()}));
        Memory[Random() % ArenaBytes] ^= 1 << Random() % 8;
        ASSERT_FALSE(Judge.accepts(T, {Memory.data(), Results.data()}));
      }
    }
}

TEST(Oracle, FlushingIsAcceptedOnlyWhereTheHardwareDoesIt) {
  auto Accepts = [](Flush MayFlush, bool InShared) {
    Trial T{.Calls = {{FirstElement, 1}}, .InShared = InShared};
    Arena Zeros = {};
    return Oracle({.Ty = shape("f32"), .MayFlush = MayFlush})
        .accepts(T, {Zeros.data(), Zeros.data()});
  };
  EXPECT_FALSE(Accepts(Flush::Nowhere, false));
  EXPECT_TRUE(Accepts(Flush::InGlobal, false));
  EXPECT_FALSE(Accepts(Flush::InGlobal, true));
  EXPECT_TRUE(Accepts(Flush::Everywhere, true));
}

TEST(Trials, KeepThreadsWithinTheirScope) {
  for (unsigned WaveSize : {32, 64})
    for (Scope Reach : {Scope::Thread, Scope::Wave, Scope::Block})
      for (const Trial &T : makeTrials({.Scope = Reach}, 1)) {
        unsigned Last = Seating::of(T, WaveSize).thread(T.Calls.size() - 1);
        EXPECT_LT(Last, Reach == Scope::Block ? BlockThreads : WaveSize);
        EXPECT_TRUE(Reach != Scope::Thread || T.Calls.size() == 1);
      }
}

} // namespace
