"""Large generated programs, each with the passes that have work to do on it.

sluice-opt takes a pipeline within `builtin.module(...)`, and TensorFlow in `run_pass_pipeline`.
"""

import dataclasses
from collections.abc import Callable, Sequence

from module_writer import (
    FLAG,
    HANDLE,
    IMAGE,
    INDEX,
    MATRIX,
    OPS_PER_VARIABLE,
    SCALAR,
    UNRANKED,
    VECTOR,
    Value,
    Writer,
    declare,
)

CALL = 'config = "", config_proto = "", executor_type = ""'
TPU = '_xla_compile_device_type = "TPU", _replication_info = "cluster"'
DEVICE = "/job:worker/replica:0/task:0/device"

NESTING_DEPTH = 25


@dataclasses.dataclass(frozen=True)
class Workload:
    write: Callable[[int], str]
    """Gives a module of about that many ops."""
    pipelines: list[str]
    """Those that both Sluice and TensorFlow have."""
    own_pipelines: list[str]
    """Those that TensorFlow's Python package lacks."""


WORKLOADS: dict[str, Workload] = {}


Fill = Callable[[Writer], None]


def workload(on_module: str = "", on_functions: str = "", own: str = "") -> Callable[[Fill], None]:
    """Adds the function's module to WORKLOADS. The arguments are passes, separated by spaces."""

    def add(fill: Fill) -> None:
        def write(size: int) -> str:
            writer = Writer(size)
            fill(writer)
            body = "\n".join(writer.lines)
            return f"module attributes {{{', '.join(writer.attributes)}}} {{\n{body}\n}}\n"

        nested = [f"func.func({name})" for name in on_functions.split()]
        name = fill.__name__.replace("_", " ")
        WORKLOADS[name] = Workload(write, on_module.split() + nested, own.split())

    return add


# Plain functions


@workload(
    "tf-shape-inference tf-standard-pipeline tf-strip-tf-attributes tf-order-by-dialect",
    "canonicalize tf-functional-to-executor-conversion tf-simple-device-assignment",
)
def chain(w: Writer) -> None:
    with w.main(MATRIX) as io:
        io[0] = w.chain(w.size, w.tf("Abs", io[0], type=UNRANKED), io[0])


@workload("tf-shape-inference tf-standard-pipeline", "canonicalize tf-broadcast-fold")
def wide_graph(w: Writer) -> None:
    with w.main(MATRIX, VECTOR) as io:
        shape = w.constant([8, 8], "tensor<2xi32>")
        terms = []
        for step in w.steps():
            row = w.tf("Mul", io[1], w.constant(step + 0.5, SCALAR))
            product = w.tf("Mul", io[0], w.tf("BroadcastTo", row, shape, type=MATRIX))
            terms.append(w.tf("Tanh", product, type=UNRANKED))
        io[:] = [w.tf("AddN", *terms)]


@workload("tf-standard-pipeline", "canonicalize")
def constants(w: Writer) -> None:
    with w.main() as io:
        x = w.constant(1.0, VECTOR)
        for step in w.steps():
            x = w.tf("AddV2", x, w.constant([step + i / 8 for i in range(8)], VECTOR))
        io.append(x)


@workload(
    on_functions="tf-optimize tf-fused-kernel-matcher tf-gpu-op-fusion "
    "tf-layout-assignment{force-data-format=NCHW} tf-layout-optimization{force-data-format=NCHW}"
)
def layers(w: Writer) -> None:
    layout = 'data_format = "NHWC"'
    window = f'{layout}, dilations = [1, 1, 1, 1], strides = [1, 1, 1, 1], padding = "SAME"'
    with w.main(IMAGE, VECTOR) as io:
        x, row = io
        # TensorFlow folds a scale into no other kind of constant.
        weights, bias = (
            w.op("arith.constant", [], [type], f"value = dense<0.5> : {type}")[0]
            for type in ("tensor<1x1x8x8xf32>", VECTOR)
        )
        for _ in w.steps():
            x = w.tf("BiasAdd", w.tf("Conv2D", x, weights, attrs=window), bias, attrs=layout)
            x = w.tf("Mul", x, bias)
            statistics = [row] * 4
            x, *_ = w.op(
                "tf.FusedBatchNormV3",
                [x, *statistics],
                [IMAGE, *[VECTOR] * 5],
                "is_training = false",
            )
            x = w.tf("Relu", x)
        io[:] = [x]


@workload(on_functions="tf-move-transposes{direction=begin} tf-move-transposes{direction=end}")
def transposes(w: Writer) -> None:
    with w.main(IMAGE) as io:
        x = io[0]
        orders = [w.constant(order, "tensor<4xi32>") for order in ([0, 3, 1, 2], [0, 2, 3, 1])]
        for _ in w.steps():
            for order in orders:
                x = w.tf("Tanh", w.tf("Relu", w.tf("Transpose", x, order)))
            x = w.tf("Softmax", x)
        io[0] = x


@workload(on_functions="tf-einsum tf-unroll-batch-matmul tf-batch-matmul-to-tf-einsum")
def products(w: Writer) -> None:
    with w.main("tensor<2x8x8xf32>") as io:
        x = y = io[0]
        for _ in w.steps():
            x = w.tf("Einsum", w.tf("BatchMatMulV2", x, y), y, attrs='equation = "bij,bkj->bik"')
            x = w.tf("Tanh", w.tf("AddV2", x, y))
        io[0] = x


# Calls and control flow


@workload(
    "tf-shape-inference tf-standard-pipeline tf-standard-pipeline{enable-inliner} "
    "tf-guarantee-all-funcs-one-use tf-remove-unused-arguments tf-strip-noinline-attribute "
    "tf-xla-validate-inputs",
    "tf-device-assignment-by-func-attr",
    own="tf-xla-cluster-formation",
)
def functions(w: Writer) -> None:
    count = max(w.size // 24, 1)
    for index in range(count):
        attrs = 'tf.device = "/CPU:0"' + (", tf._noinline = true" if index % 2 else "")
        with w.function(f"f{index}", UNRANKED, UNRANKED, attrs=attrs) as io:
            io[:] = [w.chain(20, io[0], io[0])]
    with w.main(MATRIX) as io:
        x = io[0]
        for index in [*range(count), *range(0, count, 4)]:
            compiled = ', _xla_compile_device_type = "CPU"' if index % 2 else ""
            attrs = f"f = @f{index}, {CALL}{compiled}"
            x = w.tf("StatefulPartitionedCall", x, io[0], type=UNRANKED, attrs=attrs)
        io[0] = x


@workload(
    "tf-shape-inference tf-functional-control-flow-to-regions",
    "tf-functional-control-flow-to-cfg tf-drop-while-shape-invariant tf-device-index-selector",
)
def control_flow(w: Writer) -> None:
    count = max(w.size // 24, 1)
    for index in range(count):
        for role in ("then", "else", "body"):
            with w.function(f"{role}{index}", MATRIX) as io:
                io[0] = w.chain(4, io[0], io[0])
        with w.function(f"cond{index}", MATRIX) as io:
            io[0] = w.tf("ToBool", io[0], type=FLAG)
    with w.main(MATRIX, FLAG) as io:
        x, flag = io
        for index in range(count):
            branches = f"then_branch = @then{index}, else_branch = @else{index}"
            x = w.tf("If", flag, x, type=MATRIX, attrs=f"{branches}, is_stateless = true")
            loop = f"cond = @cond{index}, body = @body{index}, shape_invariant"
            x = w.tf("While", x, attrs=f"{loop}, is_stateless = true")
        io[:] = [x]


@workload(
    "tf-shape-inference tf-standard-pipeline tf-region-control-flow-to-functional "
    "convert-tf-control-flow-to-scf",
    "tf-hoist-loop-invariant tf-remove-unused-while-results loop-invariant-code-motion",
)
def deep_nesting(w: Writer) -> None:
    def descend(depth: int, x: Value) -> Value:
        x = w.tf("Sub", w.chain(4, x, x), w.tf("Tanh", outer))
        if depth == NESTING_DEPTH:
            return x
        name, operands, arguments = "tf.IfRegion", [flag], []
        regions: list[Callable[..., Value]] = [
            lambda: descend(depth + 1, x),
            lambda: w.tf("Neg", x),
        ]
        if depth % 2:
            name, operands, arguments = "tf.WhileRegion", [x], [MATRIX]
            regions = [lambda y: w.tf("ToBool", y, type=FLAG), lambda y: descend(depth + 1, y)]
        attrs = "is_stateless = true"
        return w.nest(
            name, "tf.Yield", *regions, operands=operands, arguments=arguments, attrs=attrs
        )

    with w.main(MATRIX, FLAG) as io:
        outer, flag = io
        for _ in w.steps():
            io[:] = [descend(0, io[0])]


# Variables and collections


@workload(
    "tf-promote-resources-to-args tf-promote-var-handles-to-args tf-localize-var-handles",
    own="tf-test-resource-alias-analysis tf-test-side-effect-analysis",
)
def variables(w: Writer) -> None:
    with w.main(MATRIX) as io:
        io[0] = w.access(w.variables(), io[0])


@workload("tf-resource-device-inference")
def placed_variables(w: Writer) -> None:
    with w.main(MATRIX) as io:
        handles = w.variables(', device = "/CPU:0"')
        for step in w.steps():
            index = step % len(handles)
            handles[index] = w.tf("Identity", handles[index])
            io[0] = w.tf("AddV2", io[0], w.read(handles[index]))


def train(w: Writer, handles: Sequence[Value], x: Value, rate: Value) -> Value:
    for step in w.steps():
        weight, velocity = handles[step % len(handles)], handles[(step + 1) % len(handles)]
        x = w.chain(2, x, w.read(weight))
        w.op("tf.ResourceApplyKerasMomentum", [weight, velocity, rate, x, rate])
        w.op("tf.AssignAddVariableOp", [weight, x])
    return x


@workload(on_functions="tf-device-decompose-resource-ops")
def training(w: Writer) -> None:
    with w.main(MATRIX, SCALAR) as io:
        io[:] = [train(w, w.variables(), *io)]


@workload("tf-device-decompose-resource-ops-in-cluster")
def training_in_a_cluster(w: Writer) -> None:
    with w.main(MATRIX, SCALAR) as io:
        handles = w.variables()
        io[:] = [w.cluster(lambda: train(w, handles, *io))]


@workload("tf-resource-op-lifting tf-device-cluster-outlining")
def variables_in_a_cluster(w: Writer) -> None:
    with w.main(MATRIX) as io:
        handles = w.variables()
        io[0] = w.cluster(lambda: w.access(handles, io[0]))


@workload(on_functions="tf-readonly-references-to-resources")
def references(w: Writer) -> None:
    with w.main(MATRIX) as io:
        for step in w.steps():
            attrs = f'_class = ["loc:@v{step}"], container = "", shared_name = ""'
            attrs += ", shape = #tf_type.shape<8x8>"
            variable = w.tf("VariableV2", type="tensor<8x8x!tf_type.f32ref>", attrs=attrs)
            io[0] = w.chain(2, io[0], w.tf("Identity", variable, type=MATRIX))


@workload("tf-tensor-list-ops-decomposition")
def tensor_lists(w: Writer) -> None:
    with w.main(MATRIX, INDEX) as io:
        x, index = io
        shape, size = w.constant([8, 8], "tensor<2xi32>"), w.constant(16, INDEX)
        for _ in w.steps():
            items = w.tf(
                "TensorListReserve", shape, size, type=f"tensor<!tf_type.variant<{MATRIX}>>"
            )
            for _ in range(10):
                items = w.tf("TensorListSetItem", items, index, w.tf("Tanh", x))
                x = w.tf("TensorListGetItem", items, index, shape, type=MATRIX)
        io[:] = [x]


@workload("tf-tensor-array-ops-decomposition")
def tensor_arrays(w: Writer) -> None:
    attrs = "dtype = f32, element_shape = #tf_type.shape<8x8>"
    with w.main(MATRIX, INDEX) as io:
        x, index = io
        size = w.constant(16, INDEX)
        for _ in w.steps():
            array, flow = w.op(
                "tf.TensorArrayV3", [size], ["tensor<!tf_type.resource>", SCALAR], attrs
            )
            for _ in range(10):
                flow = w.tf("TensorArrayWriteV3", array, index, w.tf("Tanh", x), flow, type=SCALAR)
                x = w.tf("TensorArrayReadV3", array, index, flow, type=MATRIX)
        io[:] = [x]


@workload("tf-stack-ops-decomposition")
def stacks(w: Writer) -> None:
    with w.main(MATRIX) as io:
        size = w.constant(16, INDEX)
        for _ in w.steps():
            stack = w.tf("StackV2", size, type="tensor<!tf_type.resource>", attrs="elem_type = f32")
            for _ in range(10):
                w.tf("StackPushV2", stack, w.tf("Tanh", io[0]), type=MATRIX)
                io[0] = w.tf("StackPopV2", stack, type=MATRIX)


@workload(
    "tf-saved-model-optimize-global-tensors "
    "tf-saved-model-freeze-global-tensors{allow-mutable-tensors} "
    "tf-saved-model-lower-variable-ops-to-mlprogram tf-saved-model-lower-globals-to-mlprogram "
    "tf-saved-model-add-functions-for-exported-names tf-strip-saved-module-metadata",
    "tf-saved-model-dedup-bound-input-binding-pass",
)
def saved_model(w: Writer) -> None:
    w.attributes.append("tf_saved_model.semantics")
    handles = w.values(*[HANDLE] * max(w.size // OPS_PER_VARIABLE, 1))
    bound = []
    for index, handle in enumerate(handles):
        attrs = f'sym_name = "v{index}", type = {MATRIX}, value = dense<{index}.5> : {MATRIX}'
        w.op("tf_saved_model.global_tensor", [], attrs=attrs + ", is_mutable" * (index % 2))
        bound.append(f"{declare([handle])} {{tf_saved_model.bound_input = @v{index}}}")
    path = "{tf_saved_model.index_path = [0]}"
    w.lines.append(
        f"func.func @serve(%x: {MATRIX} {path}, {', '.join(bound)}) -> ({MATRIX} {path}) "
        'attributes {tf_saved_model.exported_names = ["serve", "predict"]} {'
    )
    x = Value("%x", MATRIX)
    for step in w.steps():
        x = w.chain(3, x, w.read(handles[step % len(handles)]))
    w.lines.append(f"return {x.name} : {MATRIX}}}")


# Executor graphs


@workload(
    "tf-standard-pipeline tf-shape-inference tf-executor-update-control-dependencies "
    "tf-verify-for-export",
    "tf-executor-graph-pruning tf-executor-island-coarsening tf-executor-to-functional-conversion",
)
def graph(w: Writer) -> None:
    with w.main(MATRIX) as io:
        io[0] = w.graph(lambda: w.access(w.variables(), io[0]))


@workload("tf-executor-break-up-islands", "tf-executor-split-into-island-per-op")
def one_island(w: Writer) -> None:
    with w.main(MATRIX) as io:
        io[0] = w.graph(lambda: w.island(lambda: w.access(w.variables(), io[0])))


def fill_islands(w: Writer, body: Callable[[Value], Value]) -> None:
    """A graph of many islands, each of which applies `body` to the result of the one before."""

    def islands() -> Value:
        for _ in w.steps():
            io[0] = body(io[0])
        return io[0]

    with w.main(MATRIX) as io:
        io[0] = w.graph(islands)


# Devices


@workload("tf-device-cluster-formation", "tf-device-attribute-to-launch")
def placed_ops(w: Writer) -> None:
    with w.main(MATRIX) as io:
        # TensorFlow's passes need the module to have loaded the dialect that they build.
        io[0] = w.cluster(lambda: w.tf("Tanh", io[0]))
        for step in w.steps():
            io[0] = w.chain(10, io[0], io[0], f'device = "/GPU:{step % 4}"')


@workload("tf-device-launch-outlining", "tf-launch-to-device-attribute")
def launches(w: Writer) -> None:
    with w.main(MATRIX) as io:
        for step in w.steps():
            io[0] = w.launch(f"/GPU:{step % 4}", lambda: w.chain(20, io[0], io[0]))


@workload(
    "tf-device-cluster-outlining tf-xla-inline-device-ops tf-resource-op-lifting",
    "tf-device-constant-sinking tf-drop-while-shape-invariant-in-device-cluster",
)
def clusters(w: Writer) -> None:
    def body() -> Value:
        x = w.chain(16, w.tf("AddV2", io[0], w.read(handle)), factor)
        w.assign(handle, x)
        return x

    with w.main(MATRIX) as io:
        handles, factor = w.variables(), w.constant(0.5, MATRIX)
        for step in w.steps():
            handle = handles[step % len(handles)]
            io[0] = w.cluster(body)


@workload(on_functions="tf-replicate-to-island tf-replicate-invariant-op-hoisting")
def replicas(w: Writer) -> None:
    def replicate(x: Value) -> Value:
        def body(own: Value) -> Value:
            shared = w.chain(8, x, x)
            return w.launch("CORE", lambda: w.chain(8, own, shared))

        return w.replicate(x, body)

    fill_islands(w, replicate)


@workload(on_functions="tf-parallel-execute-to-islands")
def parallel_regions(w: Writer) -> None:
    def fork(x: Value) -> Value:
        regions = [lambda: w.chain(10, x, x)] * 2
        return w.nest(
            "tf_device.parallel_execute", "tf_device.return", *regions, results=[MATRIX] * 2
        )

    fill_islands(w, fork)


def mark_tpu_cluster(w: Writer, name: str, x: Value) -> Value:
    mark = f'_tpu_replicate = "{name}"' if w.in_graph else TPU.replace("cluster", name)
    w.op("tf.TPUReplicateMetadata", [], attrs=f'{mark}, num_replicas = 2, topology = "topology"')
    own = w.tf("TPUReplicatedInput", x, x)
    return w.op("tf.TPUReplicatedOutput", [w.chain(1000, own, own, mark)], [MATRIX] * 2)[0]


@workload(own="tf-tpu-cluster-formation")
def tpu_ops(w: Writer) -> None:
    with w.main(MATRIX) as io:
        for step in w.steps():
            io[0] = mark_tpu_cluster(w, f"cluster{step}", io[0])


@workload("", "tf-canonicalize-compile-and-replicate-attributes", own="tf-tpu-validate-inputs")
def tpu_graph(w: Writer) -> None:
    def body() -> Value:
        for step in w.steps():
            io[0] = w.tf("Tanh", mark_tpu_cluster(w, f"cluster{step}", io[0]))
        return io[0]

    with w.main(MATRIX) as io:
        io[0] = w.graph(body)


def call_outlined(w: Writer, call: Callable[[str, Value], Value]) -> None:
    """Many functions, and a main function that reaches each through `call`."""
    count = max(w.size // 100, 1)
    for index in range(count):
        with w.function(f"f{index}", MATRIX) as io:
            io[0] = w.chain(96, io[0], io[0])
    with w.main(HANDLE) as io:
        for index in range(count):
            w.assign(io[0], call(f"func = @f{index}", w.read(io[0])))
        io.clear()


@workload("tf-device-convert-launch-func-to-tf-call")
def outlined_launches(w: Writer) -> None:
    call_outlined(
        w, lambda f, x: w.op("tf_device.launch_func", [x], [MATRIX], f'{f}, device = "/GPU:0"')[0]
    )


@workload(
    "tf-device-mark-input-output-aliases tf-xla-rewrite",
    own="tf-tpu-sharding-identification tf-tpu-rewrite",
)
def outlined_clusters(w: Writer) -> None:
    devices = (f'"{DEVICE}:{name}"' for name in ("CPU:0", "TPU_SYSTEM:0", "TPU:0"))
    w.attributes.append(f"tf.devices = [{', '.join(devices)}]")
    on_core_0 = r'["\08\01\1A\01\01\22\01\00"]'
    attrs = (
        f'{TPU}, num_cores_per_replica = 1, step_marker_location = "", topology = "", '
        f"device_assignment = [], input_sharding_configuration = {on_core_0}, "
        f"output_sharding_configuration = {on_core_0}, use_spmd_for_xla_partitioning = false"
    )
    call_outlined(w, lambda f, x: w.op("tf_device.cluster_func", [x], [MATRIX], f"{f}, {attrs}")[0])


@workload("tf-annotate-parameter-replication")
def replicated_clusters(w: Writer) -> None:
    def call(f: str, x: Value) -> Value:
        return w.replicate(x, lambda _: w.op("tf_device.cluster_func", [x], [MATRIX], f)[0])

    call_outlined(w, call)
