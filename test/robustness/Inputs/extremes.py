"""Prints the input that the first argument names."""

import sys

T = "tensor<f32>"
HUGE = "tensor<100000x100000x100xf32>"


def chain(depth, write_op, width=1):
    """Functions that each reach the next one through `width` ops."""
    for k in range(depth):
        print(f"func.func {'private @f' + str(k) if k else '@main'}(%v0: {T}) -> {T} {{")
        for n in range(width):
            print(f"%v{n + 1} = {write_op(f'%v{n}', f'@f{k + 1}')} -> {T}")
        print(f"return %v{width} : {T} }}")
    print(f"func.func private @f{depth}(%x: {T}) -> {T} {{")
    print(f'%y = "tf.Sin"(%x) : ({T}) -> {T}\nreturn %y : {T} }}')


def calls(depth, width):
    chain(depth, lambda x, f: f"call {f}({x}) : ({T})", width)


def branches(depth):
    """Each function is both branches of the one before."""
    callees = "then_branch = {0}, else_branch = {0}, is_stateless = true"
    chain(depth, lambda x, f: f'"tf.If"({x}, {x}) {{{callees.format(f)}}} : ({T}, {T})')


def loops(depth):
    """Each function is the body of a loop in the one before."""
    callees = "cond = @cond, body = {0}, is_stateless = true"
    chain(depth, lambda x, f: f'"tf.While"({x}) {{{callees.format(f)}}} : ({T})')
    print(f"func.func private @cond(%x: {T}) -> tensor<i1> {{")
    print(f'%y = "tf.Less"(%x, %x) : ({T}, {T}) -> tensor<i1>\nreturn %y : tensor<i1> }}')


def splat():
    print(f"""func.func @main() -> {HUGE} {{
      %0 = "tf.Const"() {{value = dense<1.0> : {HUGE}}} : () -> {HUGE}
      %1 = "tf.Const"() {{value = dense<0> : tensor<i32>}} : () -> tensor<i32>
      %2 = "tf.Cumsum"(%0, %1) : ({HUGE}, tensor<i32>) -> {HUGE}
      return %2 : {HUGE} }}""")


def sequence():
    scalar, result = "tensor<i64>", "tensor<?xi64>"
    print(f"func.func @main() -> {result} {{")
    for index, value in enumerate([0, 10**12, 1]):
        print(f'%{index} = "tf.Const"() {{value = dense<{value}> : {scalar}}} : () -> {scalar}')
    print(f'%r = "tf.Range"(%0, %1, %2) : ({scalar}, {scalar}, {scalar}) -> {result}')
    print(f"return %r : {result} }}")


def graph_constant(size):
    tensor = f"dtype: DT_FLOAT tensor_shape {{ dim {{ size: {size} }} }} float_val: [1, 2]"
    print(f"""node {{ name: "c" op: "Const" attr {{ key: "dtype" value {{ type: DT_FLOAT }} }}
      attr {{ key: "value" value {{ tensor {{ {tensor} }} }} }} }}""")


def graph_outputs():
    print("""node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
      node { name: "y" op: "Unpack" input: "x" attr { key: "T" value { type: DT_FLOAT } }
        attr { key: "num" value { i: 2000000000 } } }""")


def graph_nesting():
    print('node { name: "x" op: "NoOp"' + ' attr { key: "_f" value { func {' * 100000)


globals()[sys.argv[1]](*map(int, sys.argv[2:]))
