// A dense layer as TensorFlow traces it: an executor graph of unranked values.
func.func @main(%x: tensor<1x2xf32>) -> tensor<*xf32> {
  %result = tf_executor.graph {
    %w, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
    %b, %c1 = tf_executor.island wraps "tf.Const"() {value = dense<[0.5, -9.0]> : tensor<2xf32>} : () -> tensor<2xf32>
    %product, %c2 = tf_executor.island wraps "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<*xf32>
    %sum, %c3 = tf_executor.island wraps "tf.BiasAdd"(%product, %b) : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
    %y, %c4 = tf_executor.island wraps "tf.Relu"(%sum) : (tensor<*xf32>) -> tensor<*xf32>
    tf_executor.fetch %y : tensor<*xf32>
  }
  return %result : tensor<*xf32>
}
