// RUN: sluice-opt %s --tf-to-stablehlo-pipeline | FileCheck %s --check-prefixes=CHECK,FROZEN
// RUN: sluice-opt %s --tf-lower-to-mlprogram-and-hlo | FileCheck %s --check-prefixes=CHECK,GLOBALS

// GLOBALS: ml_program.global {{.*}}step
// FROZEN-NOT: step
// CHECK: ml_program.global {{.*}}mutable @{{.*}}total
// CHECK: func.func @main()
// CHECK: %[[SUM:.*]] = stablehlo.add
// CHECK: ml_program.global_store @{{.*}}total = %[[SUM]]
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "step", type = tensor<f32>, value = dense<2.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", type = tensor<f32>, value = dense<0.0> : tensor<f32>} : () -> ()
  func.func @serve(%step: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @step},
                   %total: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @total})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.ReadVariableOp"(%step) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    "tf.AssignAddVariableOp"(%total, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return
  }
}
