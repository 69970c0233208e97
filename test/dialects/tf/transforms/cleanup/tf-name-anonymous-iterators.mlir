// RUN: sluice-opt %s --split-input-file --tf-name-anonymous-iterators | FileCheck %s

// CHECK: %[[NAMED:.*]] = "tf.Iterator"() {{.*}}shared_name = "_iterator1"
// CHECK-NEXT: return %[[NAMED]]
func.func @make() -> tensor<!tf_type.resource> {
  %0 = "tf.AnonymousIteratorV3"() <{output_shapes = [#tf_type.shape<4>], output_types = [i32]}>
      : () -> tensor<!tf_type.resource>
  return %0 : tensor<!tf_type.resource>
}
