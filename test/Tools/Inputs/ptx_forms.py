"""The forms in the PTX manual that read and modify memory, and those that only look as if they do.

A form is PTX text over the registers that ptx_module.py gives every kernel:

    %p      a global or generic address       %s, %bar   shared addresses
    %h0...  16-bit values     %r0...  32-bit values     %d0...  64-bit values     %q0...  128-bit
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

TARGETS = ("sm_90a", "sm_100a", "sm_120a")
BLACKWELL = ("sm_100a", "sm_120a")


@dataclass(frozen=True)
class Form:
    text: str
    op: str | None = None  # What a report calls the operation; None if it is not an atomic.
    targets: tuple[str, ...] = TARGETS
    helper_atomics: bool = False  # ptxas implements it with atomics of its own.


INTEGERS = ("u32", "s32", "u64", "s64")
BITWISE = list(product(("and", "or", "xor"), ("b32", "b64")))
MIN_MAX = list(product(("min", "max"), INTEGERS))
INTEGER_ADD = [("add", "u32"), ("add", "s32"), ("add", "u64")]
WRAPPING = [("inc", "u32"), ("dec", "u32")]
FLOAT_ADD = [("add", "f32"), ("add", "f64")]
HALVES = ("f16", "bf16", "f16x2", "bf16x2")
ARITHMETIC = ("add", "min", "max")
# Every operation on the integers that one word holds, as reductions into a cluster take them.
CLUSTER = [pair for pair in BITWISE + MIN_MAX + WRAPPING if pair[1].endswith("32")] + INTEGER_ADD
COMPLETE = "mbarrier::complete_tx::bytes"


def bits(type_: str) -> int:
    element, _, count = type_.partition("x")
    return (8 if element.startswith("e") else int(element.lstrip("bfsu"))) * int(count or 1)


def value(type_: str, count: int = 1) -> str:
    """A register of that type, or a vector of them."""
    bank = {16: "h", 32: "r", 64: "d", 128: "q"}[bits(type_)]
    names = ", ".join(f"%{bank}{n}" for n in range(count))
    return names if count == 1 else f"{{{names}}}"


def vector_widths(type_: str) -> list[int]:
    return [count for count in (2, 4, 8) if count * bits(type_) <= 128]


def atom_and_red(modifiers: str, op: str, type_: str, count: int = 1) -> Iterator[Form]:
    """The atom of that operation, and its red if any; in global memory, with a hint too."""
    address = "%s" if "shared" in modifiers else "%p"
    data = value(type_, count)
    operation = op + (".noftz" if type_ in HALVES else "")
    shape = type_ if count == 1 else f"v{count}.{type_}"
    sources = f"{data}, {data.replace('0', '1')}" if op == "cas" else data
    hints = [("", "")]
    if modifiers == ".global" and op != "cas":
        hints.append((".L2::cache_hint", ", %d7"))
    for hint, policy in hints:
        name = f"{modifiers}.{operation}{hint}.{shape}"
        yield Form(f"atom{name} {data}, [{address}], {sources}{policy}", op.replace("exch", "xchg"))
        if op not in ("cas", "exch"):
            yield Form(f"red{name} [{address}], {sources}{policy}", op)


def scalar_atomics() -> Iterator[Form]:
    swaps = [*product(("cas", "exch"), ("b32", "b64", "b128")), ("cas", "b16")]
    half_adds = [("add", type_) for type_ in HALVES]
    for space in ("", ".global", ".shared", ".shared::cluster"):
        for op, type_ in BITWISE + MIN_MAX + INTEGER_ADD + WRAPPING + FLOAT_ADD + half_adds + swaps:
            yield from atom_and_red(space, op, type_)
    for scope in ("cta", "cluster", "gpu", "sys"):
        yield from atom_and_red(f".release.{scope}.global", "add", "u32")
        yield from atom_and_red(f".acq_rel.{scope}.shared::cta", "exch", "b32")


def vector_atomics() -> Iterator[Form]:
    for space, (op, type_) in product(
        ("", ".global"), [*product(ARITHMETIC, HALVES), FLOAT_ADD[0]]
    ):
        for count in vector_widths(type_):
            yield from atom_and_red(space, op, type_, count)


def asynchronous_reductions() -> Iterator[Form]:
    for op, type_ in CLUSTER:
        name = f"red.async.relaxed.cluster.shared::cluster.{COMPLETE}.{op}.{type_}"
        yield Form(f"{name} [%s], {value(type_)}, [%bar]", op)
        name = f"cp.reduce.async.bulk.shared::cluster.shared::cta.{COMPLETE}.{op}.{type_}"
        yield Form(f"{name} [%s], [%r0], 64, [%bar]", op)
    for type_, order in product(INTEGERS, ("release.gpu", "mmio.release.sys")):
        yield Form(f"red.async.{order}.global.add.{type_} [%p], {value(type_)}", "add", BLACKWELL)

    bulk = "cp.reduce.async.bulk.global.shared::cta.bulk_group"
    halves = list(product(("add.noftz", "min", "max"), ("f16", "bf16")))
    for op, type_ in BITWISE + MIN_MAX + INTEGER_ADD + WRAPPING + FLOAT_ADD + halves:
        yield Form(f"{bulk}.{op}.{type_} [%p], [%s], 64", op.removesuffix(".noftz"))
    yield Form(f"{bulk}.L2::cache_hint.add.u32 [%p], [%s], 64, %d7", "add")

    shapes = [(rank, "tile") for rank in range(1, 6)] + [(3, "im2col_no_offs")]
    for op, (rank, mode) in product((*ARITHMETIC, "inc", "dec", "and", "or", "xor"), shapes):
        name = f"cp.reduce.async.bulk.tensor.{rank}d.global.shared::cta.{op}.{mode}.bulk_group"
        yield Form(f"{name} [%p, {{{', '.join(['%r0'] * rank)}}}], [%s]", op)


def multimem_reductions() -> Iterator[Form]:
    """ptxas 13.0 has no multimem.cp.reduce.async.bulk."""
    cases = [(op, type_, 1) for op, type_ in BITWISE + MIN_MAX + INTEGER_ADD + FLOAT_ADD]
    for op, type_ in [*product(ARITHMETIC, HALVES), FLOAT_ADD[0]]:
        counts = vector_widths(type_) + ([1] if type_.endswith("x2") else [])
        cases += [(op, type_, count) for count in counts]
    for op, type_, count in cases:
        shape = type_ if count == 1 else f"v{count}.{type_}"
        name, data = f"relaxed.sys.global.{op}.{shape}", value(type_, count)
        yield Form(f"multimem.ld_reduce.{name} {data}, [%p]", op)
        if op == "add" or type_ not in HALVES:
            yield Form(f"multimem.red.{name} [%p], {data}", op)
    yield Form("multimem.ld_reduce.weak.global.add.u32 %r0, [%p]", "add")
    yield Form("multimem.ld_reduce.acquire.gpu.add.acc::f32.v2.f16x2 {%r0, %r1}, [%p]", "add")
    for op, type_ in product(ARITHMETIC, ("e4m3x4", "e5m2x4")):
        yield Form(f"multimem.ld_reduce.relaxed.sys.global.{op}.{type_} %r0, [%p]", op, BLACKWELL)


def surface_reductions() -> Iterator[Form]:
    """PTX has no suatom."""
    coordinates = {"1d": "{%r4}", "2d": "{%r4, %r5}", "3d": "{%r4, %r5, %r6, %r7}"}
    by_byte = [*INTEGER_ADD, *MIN_MAX, ("and", "b32"), ("or", "b32")]
    for (op, type_), (shape, place) in product(by_byte, coordinates.items()):
        yield Form(f"sured.b.{op}.{shape}.{type_}.trap [%p, {place}], {value(type_)}", op)
    for op in (*ARITHMETIC, "and", "or"):
        yield Form(f"sured.p.{op}.1d.b32.clamp [%p, {{%r4}}], %r0", op)


def look_alikes() -> Iterator[Form]:
    four = "{%r0, %r1, %r2, %r3}"
    everywhere = [
        "bar.red.popc.u32 %r0, 0, %flag",
        "barrier.red.and.pred %flag, 0, %flag; selp.b32 %r0, 1, 0, %flag",
        "redux.sync.add.u32 %r0, %r1, -1",
        "redux.sync.min.s32 %r0, %r1, -1",
        f"st.async.weak.shared::cluster.{COMPLETE}.b32 [%s], %r0, [%bar]",
        "cp.async.ca.shared.global [%s], [%p], 16; cp.async.commit_group; cp.async.wait_all",
        "cp.async.mbarrier.arrive.shared.b64 [%bar]",
        "cp.async.mbarrier.arrive.noinc.shared.b64 [%bar]",
        f"cp.async.bulk.shared::cta.global.{COMPLETE} [%s], [%p], 64, [%bar]",
        f"cp.async.bulk.shared::cluster.shared::cta.{COMPLETE} [%s], [%r0], 64, [%bar]",
        "cp.async.bulk.global.shared::cta.bulk_group [%p], [%s], 64; cp.async.bulk.commit_group",
        "cp.async.bulk.prefetch.L2.global [%p], 64",
        f"cp.async.bulk.tensor.1d.shared::cta.global.{COMPLETE} [%s], [%p, {{%r0}}], [%bar]",
        "cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [%p, {%r0}], [%s]",
        "cp.async.bulk.prefetch.tensor.1d.L2.global [%p, {%r0}]",
        f"stmatrix.sync.aligned.m8n8.x4.shared.b16 [%s], {four}",
        f"ldmatrix.sync.aligned.m8n8.x4.shared.b16 {four}, [%s]",
        "sust.b.1d.b32.trap [%p, {%r4}], {%r0}",
        "suld.b.1d.b32.trap {%r0}, [%p, {%r4}]",
        "mbarrier.init.shared.b64 [%bar], %r0",
        "mbarrier.inval.shared.b64 [%bar]",
        "mbarrier.arrive.shared.b64 %d0, [%bar]",
        "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%bar]",
        "mbarrier.arrive.expect_tx.shared.b64 %d0, [%bar], %r0",
        "mbarrier.arrive.noComplete.shared.b64 %d0, [%bar], %r0",
        "mbarrier.arrive_drop.shared.b64 %d0, [%bar]",
        "mbarrier.expect_tx.relaxed.cta.shared.b64 [%bar], %r0",
        "mbarrier.complete_tx.relaxed.cta.shared.b64 [%bar], %r0",
        "mbarrier.test_wait.shared.b64 %flag, [%bar], %d0; selp.b32 %r0, 1, 0, %flag",
        "mbarrier.try_wait.parity.shared.b64 %flag, [%bar], %r0; selp.b32 %r0, 1, 0, %flag",
        "tensormap.replace.tile.global_address.global.b1024.b64 [%p], %d0",
        "tensormap.replace.tile.rank.shared::cta.b1024.b32 [%s], %r0",
        "multimem.st.weak.global.b32 [%p], %r0",
        "multimem.st.relaxed.sys.global.b32 [%p], %r0",
        "discard.global.L2 [%p], 128",
        "applypriority.global.L2::evict_normal [%p], 128",
        "prefetch.global.L2 [%p]",
    ]
    yield from map(Form, everywhere)

    on_blackwell = [
        "st.bulk.weak.shared::cta [%s], 64, 0",
        "st.async.release.gpu.global.u32 [%p], %r0",
        f"clusterlaunchcontrol.try_cancel.async.shared::cta.{COMPLETE}.b128 [%s], [%bar]",
        "clusterlaunchcontrol.query_cancel.get_first_ctaid::x.b32.b128 %r0, %q0",
    ]
    yield from (Form(text, targets=BLACKWELL) for text in on_blackwell)

    wgmma = f"wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {four}, %d0, %d1, 1, 1, 1, 0, 0"
    wait = "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0"
    yield Form(f"wgmma.fence.sync.aligned; {wgmma}; {wait}", targets=("sm_90a",))

    tensor_core = [
        "ld.sync.aligned.32x32b.x1.b32 {%r0}, [%r4]; tcgen05.wait::ld.sync.aligned",
        "st.sync.aligned.32x32b.x1.b32 [%r4], {%r0}; tcgen05.wait::st.sync.aligned",
        "cp.cta_group::1.128x256b [%r4], %d0",
        "shift.cta_group::1.down [%r4]",
        "mma.cta_group::1.kind::f16 [%r4], %d0, %d1, %r5, %flag",
        "commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [%bar]",
        "relinquish_alloc_permit.cta_group::1.sync.aligned",
    ]
    yield from (Form(f"tcgen05.{text}", targets=("sm_100a",)) for text in tensor_core)
    for text in (
        "tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%s], 32",
        "tcgen05.dealloc.cta_group::1.sync.aligned.b32 %r4, 32",
    ):
        yield Form(text, targets=("sm_100a",), helper_atomics=True)


FORMS = [
    *scalar_atomics(),
    *vector_atomics(),
    *asynchronous_reductions(),
    *multimem_reductions(),
    *surface_reductions(),
    *look_alikes(),
]
