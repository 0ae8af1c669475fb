// The scope, order and memory options of atomics.h, and the names of its operations.
#ifndef ATOMCHECK_DETAIL_OPTIONS_H
#define ATOMCHECK_DETAIL_OPTIONS_H

#include <type_traits>

#ifdef __NVCC__
#define ATOMCHECK_DEVICE __device__ __forceinline__
#else
#define ATOMCHECK_DEVICE __attribute__((device, always_inline)) inline
#endif

// Goes after a lambda's parameters, and forces it inline as ATOMCHECK_DEVICE does a function.
#if defined(__GNUC__) || defined(__clang__)
#define ATOMCHECK_INLINED __attribute__((always_inline))
#else
#define ATOMCHECK_INLINED
#endif

namespace atomcheck {

// Each option has a type of its own, so that it is known at compile time, and is an enumerator, so
// that device code can name it without an object.

/// The threads for which the operation is atomic and ordered.
namespace scope {
enum block_t { block };
enum device_t { device };
enum system_t { system };
} // namespace scope

/// As std::memory_order.
namespace order {
enum relaxed_t { relaxed };
enum acquire_t { acquire };
enum release_t { release };
enum acq_rel_t { acq_rel };
enum seq_cst_t { seq_cst };
} // namespace order

/// What the caller promises about the allocation. It selects faster instructions on AMD GPUs, which
/// do nothing at all if the promise is false. NVIDIA targets ignore it.
namespace memory {
enum any_t { any };                       ///< No promise: it may be fine-grained host memory.
enum on_device_t { on_device };           ///< In the GPU's own memory, of either granularity.
enum coarse_grained_t { coarse_grained }; ///< Coarse-grained, as from hipMalloc.
} // namespace memory

namespace detail {

enum class op {
  add,
  sub,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  inc,
  dec,
  exchange,
  compare_exchange,
  update
};

template <op O> constexpr bool is_min_max = O == op::min || O == op::max;
template <op O> constexpr bool is_bitwise = O == op::bit_and || O == op::bit_or || O == op::bit_xor;
template <op O> constexpr bool is_wrapping = O == op::inc || O == op::dec;

/// The address spaces in which a target has an instruction.
enum class space { none, shared, global, all };

template <class T, class... List> constexpr bool is_one_of = (std::is_same_v<T, List> || ...);

/// The options of one call, with the defaults filled in.
template <class... Given> struct options {
  template <class... Tags> static constexpr int count = (0 + ... + int(is_one_of<Given, Tags...>));

  static constexpr int scopes = count<scope::block_t, scope::device_t, scope::system_t>;
  static constexpr int orders = count<order::relaxed_t, order::acquire_t, order::release_t,
                                      order::acq_rel_t, order::seq_cst_t>;
  static constexpr int memories =
      count<memory::any_t, memory::on_device_t, memory::coarse_grained_t>;

  static constexpr bool block = count<scope::block_t> > 0;
  static constexpr bool system = count<scope::system_t> > 0;

  static constexpr bool seq_cst = count<order::seq_cst_t> > 0;
  static constexpr bool acquires = count<order::acquire_t, order::acq_rel_t> > 0 || seq_cst;
  static constexpr bool releases = count<order::release_t, order::acq_rel_t> > 0 || seq_cst;
  static constexpr bool relaxed = !acquires && !releases;

  static constexpr bool on_device = count<memory::on_device_t> > 0;
  static constexpr bool coarse_grained = count<memory::coarse_grained_t> > 0;
};

/// \p Opt for an access that fences order: the same scope and memory, but relaxed.
template <class Opt> struct without_order : Opt {
  static constexpr bool seq_cst = false, acquires = false, releases = false, relaxed = true;
};

} // namespace detail
} // namespace atomcheck

#endif // ATOMCHECK_DETAIL_OPTIONS_H
