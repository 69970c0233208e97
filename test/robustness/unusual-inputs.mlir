// Valid IR that few passes expect. `utils/dev sweep` gives it to each of them.
// RUN: sluice-opt %s --split-input-file --allow-unregistered-dialect --tf-device-launch-outlining --tfl-legalize-tf --tfl-raise-custom-ops | FileCheck %s

// CHECK-LABEL: func.func private @_func
// CHECK: %[[CAST:.*]] = "tfl.cast"({{.*}} -> tensor<*xf32>
// CHECK: return %[[CAST]]
func.func @launch_forgets_shape(%x: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tf_device.launch"() ({
    %1 = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
    tf_device.return %1 : tensor<4xf32>
  }) {device = "/device:CPU:0"} : () -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @fails_when_run
// CHECK: "tf.MatMul"
// CHECK: "tf.ConcatV2"
// CHECK: "tf.Equal"
func.func @fails_when_run(%matrix: tensor<2x2xf32>, %row: tensor<?xf32>, %x: tensor<f32>) -> (tensor<*xf32>, tensor<2xf32>, tensor<i1>) {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.MatMul"(%matrix, %row) : (tensor<2x2xf32>, tensor<?xf32>) -> tensor<*xf32>
  %1 = "tf.ConcatV2"(%x, %x, %axis) : (tensor<f32>, tensor<f32>, tensor<i32>) -> tensor<2xf32>
  %2 = "tf.Equal"(%row, %row) {incompatible_shape_error = false} : (tensor<?xf32>, tensor<?xf32>) -> tensor<i1>
  return %0, %1, %2 : tensor<*xf32>, tensor<2xf32>, tensor<i1>
}

// -----

// CHECK-LABEL: @unknown_ops
// CHECK-NOT: tfl.custom_tf
func.func @unknown_ops(%x: tensor<f32>, %n: i64) {
  "tf.TakesScalar"(%n) : (i64) -> ()
  "tf.HasRegion"() ({
    "other.use"(%x) : (tensor<f32>) -> ()
  }) : () -> ()
  %0 = "tf.EndsBlock"() : () -> tensor<!tf_type.resource>
}

// -----

// CHECK-LABEL: @scalars_in_graph
func.func @scalars_in_graph(%n: i64) -> i64 {
  %0 = tf_executor.graph {
    %1:2 = tf_executor.island {
      tf_executor.yield %n : i64
    }
    tf_executor.fetch %1#0 : i64
  }
  return %0 : i64
}

// -----

// CHECK-LABEL: @inner_module
func.func @inner_module() {
  builtin.module attributes {tf_saved_model.semantics} {
    func.func @inner() attributes {tf_saved_model.exported_names = ["inner"]} {
      "tf.NoOp"() : () -> ()
      return
    }
  }
  return
}
