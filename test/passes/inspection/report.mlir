// RUN: sluice-opt %s --cse --symbol-dce --report=%t.html -o /dev/null
// RUN: FileCheck %s --input-file=%t.html --implicit-check-not="<script"

// CHECK: <p>2 passes took
// CHECK: <details>{{.*}}>cse<{{.*}}<del>-1 tf.Abs</del>
// CHECK-SAME: &lt;script&gt;
// CHECK-SAME: <del>-    %{{[01]}} = &quot;tf.Abs&quot;
// A value that only got another number is no change.
// CHECK-SAME: <span>     %1 = &quot;tf.AddV2&quot;
// CHECK-NEXT: <div class=row>{{.*}}>symbol-dce<
func.func @"<script>"(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.AddV2"(%0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}
