// RUN: sluice-opt %s --split-input-file --tf-strip-tf-attributes | FileCheck %s

// CHECK: module {
// CHECK-NEXT: func.func private @f(tensor<f32> {my.note}) attributes {kept}{{$}}
module attributes {tf.versions = {producer = 1 : i32}} {
  func.func private @f(tensor<f32> {my.note, tf._user_specified_name = "x"})
      attributes {kept, shapes = [#tf_type.shape<2>]}
}
