// What main.cu asks of each benchmarked operation.
#ifndef ATOMCHECK_BENCH_HEADER_CELL_H
#define ATOMCHECK_BENCH_HEADER_CELL_H

#include <cstddef>
#include <vector>

constexpr unsigned BlockSize = 256;

/// One cell of the table. Every thread makes `Rounds` updates.
struct Cell {
  unsigned Threads, Rounds;
  unsigned LogAddresses;
  bool Skewed, Shared, Used;

  __host__ __device__ unsigned addresses() const { return 1u << LogAddresses; }
  /// In shared memory each block has a table of its own.
  __host__ __device__ unsigned slots() const {
    return addresses() * (Shared ? Threads / BlockSize : 1);
  }
};

/// What the checks make of one run.
struct Evidence {
  /// A hash of final memory, over the slots whose value does not depend on the order of updates.
  unsigned long long Memory;
  /// Zero if the returned values chain up: each value that was stored was later returned once, or
  /// is still there.
  unsigned long long Imbalance;
};

/// Device memory, large enough for any cell.
struct Buffers {
  void *Table, *Returned;
  unsigned *Hits;
  Evidence *Sums;
};

enum Contender { Header, CudaFunction, AtomicRef, Contenders };

/// Where both CUDA's function and cuda::atomic_ref, as far as they exist, are a loop on sm_90.
enum class Emulated { Nowhere, InShared, Everywhere };

using Launch = void (*)(Cell, Buffers);

struct Row {
  const char *Op, *Type;
  Emulated Where;
  bool InShared, Returns;
  Launch Reset, Check;
  Launch Run[Contenders]; ///< Null where a contender has no such operation.
};

void addNarrowIntegers(std::vector<Row> &Rows);
void addFloats(std::vector<Row> &Rows);
void addWideIntegers(std::vector<Row> &Rows);

#endif // ATOMCHECK_BENCH_HEADER_CELL_H
