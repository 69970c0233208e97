// RUN: sluice-opt %s --split-input-file --verify-diagnostics

func.func @bare_op(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{must be inside an island}}
    %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  }
  return
}

// -----

func.func @switch_changes_type(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @below {{cannot forward 'tensor<f32>' as 'tensor<i32>'}}
    %0:3 = tf_executor.Switch %x, %p : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @source_without_sink() {
  tf_executor.graph {
    // expected-error @below {{token must be used once}}
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
  }
  return
}

// -----

func.func @data_after_control(%x: tensor<f32>) {
  tf_executor.graph {
    %c = tf_executor.ControlTrigger
    // expected-error @below {{has a data operand after a control operand}}
    tf_executor.fetch %c, %x : !tf_executor.control, tensor<f32>
  }
  return
}
