"""Seeded programs with control flow and state, in the form of op_cases."""

import itertools

import numpy as np
import tensorflow as tf
from op_cases import call, op
from tensorflow.python.ops import control_flow_v2_toggles

NAMES = itertools.count()


def after(operation, function):
    """Calls `function` once `operation` has run, in a graph as well."""
    if tf.executing_eagerly():
        return function()
    with tf.control_dependencies([operation]):
        return function()


def variable(x):
    handle = op.VarHandleOp(dtype=x.dtype, shape=x.shape, shared_name=f"v{next(NAMES)}")
    assignment = op.AssignVariableOp(resource=handle, value=x)
    return after(assignment, lambda: tf.identity(handle))


def read(handle):
    return op.ReadVariableOp(resource=handle, dtype=tf.float32)


def variables(c):
    x, rows, scalar = c.array([4, 2]), np.array([3, 0], np.int32), c.array([], low=0.1, high=0.9)
    by_row, by_tuple = (rows, c.array([2, 2])), (rows[:, None], c.array([2, 2]))
    updates = {f"Assign{kind}": (c.array([4, 2]),) for kind in ["", "Add", "Sub"]}
    updates |= {f"Scatter{kind}": by_row for kind in "Add Div Max Min Mul Sub Update".split()}
    updates |= {f"ScatterNd{kind}": by_tuple for kind in ["Add", "Sub", "Update"]}
    bounds = [np.array([bound], np.int32) for bound in (0, 4, 2)]
    updates["StridedSliceAssign"] = (*bounds, c.array([2, 2]))
    for name, operands in updates.items():
        resource_name = f"{name}VariableOp" if name.startswith("Assign") else f"Resource{name}"

        def on_resource(x, *operands, name=resource_name):
            handle = variable(x)
            return after(call(name, handle, *operands), lambda: read(handle))

        def on_reference(x, *operands, name=name):
            reference = op.VariableV2(shape=x.shape, dtype=x.dtype)
            return tf.identity(call(name, op.Assign(ref=reference, value=x), *operands))

        c.compose(resource_name, on_resource, x, *operands)
        c.compose(name, on_reference, x, *operands, needs_session=True)

    # Each optimizer's number of variables, and where its gradient is among its other operands.
    optimizers = {
        "GradientDescent": (1, "sg"),
        "Momentum": (2, "sgs"),
        "KerasMomentum": (2, "sgs"),
        "Adagrad": (2, "sg"),
        "AdagradV2": (2, "ssg"),
        "Adam": (3, "ssssssg"),
        "RMSProp": (3, "ssssg"),
    }
    for (name, (count, kinds)), nesterov in itertools.product(optimizers.items(), [False, True]):
        if nesterov and name not in ("Momentum", "KerasMomentum", "Adam"):
            continue

        def step(*inputs, name=f"ResourceApply{name}", count=count, nesterov=nesterov):
            handles = [variable(x) for x in inputs[:count]]
            attrs = {"use_nesterov": True} if nesterov else {}
            update = call(name, *handles, *inputs[count:], **attrs)
            return after(update, lambda: [read(handle) for handle in handles])

        slots = [c.array([3], low=0.5) for _ in range(count)]
        others = [c.array([3]) if k == "g" else c.array([], low=0.1, high=0.9) for k in kinds]
        c.compose(name, step, *slots, *others)

    def inspect(x, rows):
        handle = variable(x)
        return (
            op.ResourceGather(resource=handle, indices=rows, dtype=x.dtype),
            op.ResourceGatherNd(resource=handle, indices=rows, dtype=x.dtype),
            op.VariableShape(input=handle),
            op.VarIsInitializedOp(resource=handle),
        )

    def destroy(x):
        handle = variable(x)
        gone = op.DestroyResourceOp(resource=handle)
        return after(gone, lambda: op.VarIsInitializedOp(resource=handle))

    def unassigned(x):
        return op.IsVariableInitialized(ref=op.VariableV2(shape=[], dtype=x.dtype))

    c.compose("inspect a variable", inspect, x, rows)
    c.compose("destroy a variable", destroy, scalar)
    c.compose("unassigned reference", unassigned, scalar, needs_session=True)


def lists(c):
    typed = {"element_dtype": tf.float32}

    def stack(handle, shape=-1):
        return call("TensorListStack", handle, shape, **typed)

    def edit(x, item):
        items = call("TensorListFromTensor", x, [2])
        changed = call("TensorListSetItem", items, 1, item)
        longer = call("TensorListPushBack", changed, item)
        shorter, last = call("TensorListPopBack", items, [2], **typed)
        grown = call("TensorListResize", shorter, 5)
        return (
            *(stack(each) for each in (items, changed, longer, grown)),
            last,
            call("TensorListLength", longer),
            call("TensorListElementShape", items, shape_type=tf.int32),
            call("TensorListGetItem", grown, 4, -1, **typed),
            call("TensorListGather", longer, [3, 0], -1, **typed),
            stack(call("TensorListScatterIntoExistingList", items, x, [3, 0, 2])),
        )

    def build(x, item):
        reserved = call("TensorListReserve", -1, 3, **typed)
        parts = call("TensorListSplit", x, [-1, 2], tf.constant([1, 0, 2], tf.int64))
        no_dims = tf.constant([], tf.int64)
        return (
            stack(call("TensorListSetItem", reserved, 2, item)),
            stack(call("EmptyTensorList", [2], -1, **typed)),
            stack(call("TensorListScatter", x, [2, 0, 1], [2])),
            stack(call("TensorListScatterV2", x, [2, 0, 1], [2], 5)),
            *call("TensorListConcat", parts, **typed),
            *call("TensorListConcatV2", parts, [-1, 2], no_dims, **typed),
        )

    def array(x, item):
        handle, flow = op.TensorArrayV3(
            size=2, dtype=x.dtype, dynamic_size=True, clear_after_read=False
        )
        flow = call("TensorArrayScatterV3", handle, [2, 0, 1], x, flow)
        flow = call("TensorArrayWriteV3", handle, 3, item, flow)
        gradient, sums = call("TensorArrayGradV3", handle, flow, source="s")
        for _ in range(2):
            sums = call("TensorArrayWriteV3", gradient, 1, item, sums)
        other, parts = op.TensorArrayV3(size=2, dtype=x.dtype)
        parts = call("TensorArraySplitV3", other, x, tf.constant([1, 2], tf.int64), parts)
        joined = call("TensorArrayConcatV3", other, parts, dtype=x.dtype)
        closed = after(joined[0], lambda: call("TensorArrayCloseV3", other))
        return (
            call("TensorArrayReadV3", handle, 2, flow, dtype=x.dtype),
            call("TensorArrayReadV3", gradient, 1, sums, dtype=x.dtype),
            call("TensorArrayGatherV3", handle, [3, 1], flow, dtype=x.dtype),
            call("TensorArraySizeV3", handle, flow),
            *after(closed, lambda: [tf.identity(each) for each in joined]),
        )

    def push_and_pop(x, item):
        handle = op.StackV2(max_size=-1, elem_type=x.dtype)
        last = after(call("StackPushV2", handle, x), lambda: call("StackPushV2", handle, item))
        top = after(last, lambda: call("StackPopV2", handle, elem_type=x.dtype))
        bottom = after(top, lambda: call("StackPopV2", handle, elem_type=x.dtype))
        closed = after(bottom, lambda: call("StackCloseV2", handle))
        return top, after(closed, lambda: tf.identity(bottom))

    for program in [edit, build, array, push_and_pop]:
        needs_session = program in (array, push_and_pop)
        inputs = c.array([3, 2]), c.array([2])
        c.compose(program.__name__, program, *inputs, needs_session=needs_session)


def tables(c):
    def look_up(keys, values, queries, kind="HashTableV2", fill="LookupTableImportV2", **attrs):
        attrs |= {"key_dtype": keys.dtype, "value_dtype": values.dtype}
        table = getattr(op, kind)(shared_name=f"t{next(NAMES)}", **attrs)
        done = call(fill, table, keys, values)
        if kind.startswith("Mutable"):
            done = after(done, lambda: call("LookupTableRemoveV2", table, keys[:1]))
            done = after(done, lambda: call("LookupTableInsertV2", table, keys[1:2], values[:1]))

        def query():
            exported = call("LookupTableExportV2", table, Tkeys=keys.dtype, Tvalues=values.dtype)
            found = call("LookupTableFindV2", table, queries, values[-1])
            return found, call("LookupTableSizeV2", table), tf.shape(exported[1])

        return after(done, query)

    words, numbers = np.array([b"a", b"bc", b"x"]), np.array([3, -1, 9])
    queries = c.array([2, 4], np.bytes_)
    c.compose("words to numbers", look_up, words, numbers, queries)
    c.compose(
        "numbers to words",
        lambda *inputs: look_up(*inputs, fill="InitializeTableV2"),
        numbers,
        words,
        c.array([9], np.int64),
    )
    c.compose(
        "mutable table",
        lambda *inputs: look_up(*inputs, kind="MutableHashTableV2"),
        words,
        c.array([3]),
        queries,
    )
    c.compose(
        "table of vectors",
        lambda *inputs: look_up(*inputs, kind="MutableHashTableOfTensorsV2", value_shape=[2]),
        words,
        c.array([3, 2]),
        queries,
    )


def control_flow(c):
    def nested(x, count):
        def outer(i, x):
            def inner(j, y):
                return j + 1, tf.cond(tf.equal(j % 2, 0), lambda: y * 1.5, lambda: y - x)

            return i + 1, tf.while_loop(lambda j, y: tf.less(j, i), inner, (0, x))[1]

        looped = tf.cond(
            count > 0,
            lambda: tf.while_loop(lambda i, x: i < count, outer, (0, x))[1],
            lambda: -x,
        )
        return looped, tf.switch_case(count, [lambda: x, lambda: x + 1, lambda: x * x])

    def with_switches(x, count):
        control_flow_v2_toggles.disable_control_flow_v2()
        try:
            return nested(x, count)
        finally:
            control_flow_v2_toggles.enable_control_flow_v2()

    def stateful(x, count):
        handle = variable(x)

        def bump():
            op.AssignAddVariableOp(resource=handle, value=x)
            return read(handle)

        def branches():
            tf.Assert(count < 9, ["too many"])
            tf.cond(count > 1, bump, lambda: x)
            tf.switch_case(count, [lambda: x, bump])
            tf.while_loop(lambda i, y: i < count, lambda i, y: (i + 1, bump()), (0, x))
            return read(handle)

        return tf.function(branches, autograph=False)()

    for count in [-1, 1, 4]:
        inputs = c.array([3]), np.array(count, np.int32)
        c.compose(f"functions {count}", tf.function(nested, autograph=False), *inputs)
        c.compose(f"switches {count}", with_switches, *inputs, needs_session=True)
        c.compose(f"state in functions {count}", stateful, *inputs, needs_session=True)


FAMILIES = [variables, lists, tables, control_flow]
