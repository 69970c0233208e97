//===- QuantforkOps.td - Recorded statistics ---------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_QUANTFORK_QUANTFORKOPS_TD
#define SLUICE_DIALECTS_QUANTFORK_QUANTFORKOPS_TD

include "mlir/IR/OpBase.td"

def Quantfork_Dialect : Dialect {
  let name = "quantfork";
  let summary = "The statistics from which quantization parameters are chosen";
  let cppNamespace = "::mlir::quantfork";
}

def Quantfork_StatisticsOp : Op<Quantfork_Dialect, "stats",
                                [SameOperandsAndResultShape]> {
  let summary = "Passes a tensor on, and records the range of its values";
  let description = [{
    `layerStats` holds the minimum and the maximum of the whole tensor.
    `axisStats` holds such a pair for each index of the dimension `axis`.

    ```mlir
    %1 = "quantfork.stats"(%0) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>}
        : (tensor<8xf32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins AnyTensor:$arg, ElementsAttr:$layerStats,
                       OptionalAttr<ElementsAttr>:$axisStats,
                       OptionalAttr<I64Attr>:$axis);
  let results = (outs AnyTensor:$result);
  let hasVerifier = 1;
}

#endif // SLUICE_DIALECTS_QUANTFORK_QUANTFORKOPS_TD
