//===- Versions.cpp - The versions of operators ---------------------------===//
//
// A runtime refuses an operator whose version is newer than its kernel. An
// operator's version rose whenever its kernel learned an element type, a rank
// or an option.
//
//===----------------------------------------------------------------------===//

#include "dialects/tfl/flatbuffer/Format.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::type_sets;
using B = schema::BuiltinOperator;

namespace {
constexpr TypeSet kInt4 = I4 | QI4, kInt8 = I8 | QI8, kInt16 = I16 | QI16;
constexpr TypeSet kUInt8 = UI8 | QUI8 | TFQuint8;

/// The versions that element types of one operand need.
struct TypeRule {
  B builtin;
  struct {
    TypeSet types;
    int version;
  } steps[6];
  unsigned operand = 0;
};

constexpr TypeRule kTypeRules[] = {
    {B::ABS, {{kInt8 | kUInt8, 2}, {QI16, 3}, {I16, 4}, {I32, 5}}},
    {B::ADD, {{kInt8, 2}, {I64, 4}, {I16, 5}}},
    {B::ARG_MAX, {{kInt8, 2}, {I1, 3}}},
    {B::ARG_MIN, {{kInt8, 2}, {I1, 3}}},
    {B::AVERAGE_POOL_2D, {{kInt8, 2}, {kInt16, 3}}},
    {B::BATCH_MATMUL, {{kInt8, 2}, {kInt16, 3}}},
    {B::BATCH_TO_SPACE_ND, {{kInt8, 2}, {kInt16, 4}}},
    // Version 1 had another code, which no runtime reads.
    {B::BROADCAST_TO, {{Any, 2}, {kInt8 | kInt16, 3}}},
    {B::CAST,
     {{UI32, 2}, {kInt8, 3}, {UI16, 4}, {F16 | F64, 5}, {kInt4, 6}, {BF16, 7}}},
    {B::CONCATENATION, {{kInt8, 2}, {kInt16, 3}, {UI32, 4}}},
    {B::CONV_2D, {{kInt8, 3}, {kInt16, 4}}},
    {B::CONV_2D, {{kInt4, 7}}, 1},
    {B::DEPTHWISE_CONV_2D, {{kInt8, 3}, {kInt16, 5}}},
    {B::DEPTHWISE_CONV_2D, {{kInt4, 7}}, 1},
    {B::DEPTH_TO_SPACE, {{kInt8, 2}}},
    {B::DEQUANTIZE, {{kInt8, 2}, {kInt16 | F16, 3}, {kInt4, 6}}},
    {B::DYNAMIC_UPDATE_SLICE, {{I64, 2}}, 2},
    {B::DYNAMIC_UPDATE_SLICE, {{F16, 3}, {kInt16, 4}}},
    {B::EMBEDDING_LOOKUP, {{kInt4, 4}}, 1},
    {B::EQUAL, {{kInt8, 2}, {String, 3}, {kInt16, 4}}},
    {B::EXP, {{kInt8 | kInt16, 2}}},
    {B::FILL, {{I1 | String, 2}, {kInt8 | kInt16, 3}, {F16, 4}}, 1},
    {B::FLOOR_DIV, {{F32, 2}, {kInt8 | kInt16, 3}}},
    {B::FLOOR_MOD, {{kInt8 | kInt16, 2}}},
    {B::FULLY_CONNECTED, {{kInt8, 4}, {kInt16, 7}}},
    {B::FULLY_CONNECTED, {{kInt4, 10}}, 1},
    {B::GATHER, {{kInt8, 2}, {I1, 3}, {kInt16, 4}, {kInt4, 7}}},
    {B::GATHER, {{I16, 6}}, 1},
    {B::GATHER_ND, {{String, 2}, {kInt16, 3}, {I1, 5}}},
    {B::GATHER_ND, {{I16, 4}}, 1},
    {B::GELU, {{kInt8 | kUInt8, 2}}},
    {B::GREATER, {{kInt8, 2}}},
    {B::GREATER_EQUAL, {{kInt8, 2}, {kInt16, 3}}},
    {B::L2_NORMALIZATION, {{kInt8, 2}}},
    {B::LEAKY_RELU, {{kInt16, 2}}},
    {B::LESS, {{kInt8, 2}, {kInt16, 3}}},
    {B::LESS_EQUAL, {{kInt8, 2}}},
    {B::LOG, {{kInt8 | kInt16, 2}}},
    {B::LOGISTIC, {{kInt8, 2}, {kInt16, 3}}},
    {B::LOG_SOFTMAX, {{kInt8, 2}}},
    {B::MAXIMUM, {{kInt8, 2}, {kInt16, 4}}},
    {B::MAX_POOL_2D, {{kInt8, 2}, {kInt16, 3}}},
    {B::MEAN, {{kInt8, 2}, {kInt16, 3}}},
    {B::MINIMUM, {{kInt8, 2}, {kInt16, 4}}},
    {B::MIRROR_PAD, {{kInt8, 2}, {kInt16, 3}}},
    {B::MUL, {{kInt8, 2}, {QI16, 4}, {I64, 5}, {C64, 6}, {I16 | UI32, 7}}},
    {B::NOT_EQUAL, {{kInt8, 2}, {String, 3}}},
    {B::PACK, {{kInt8, 2}, {kInt16, 3}, {UI32, 4}}},
    {B::PAD, {{kInt8, 2}, {kInt16, 3}}},
    {B::PADV2, {{kInt8, 2}, {kInt16, 3}}},
    {B::RANGE, {{I64, 2}}},
    {B::REDUCE_MAX, {{kInt8, 2}, {kInt16, 3}}},
    {B::REDUCE_MIN, {{kInt8, 2}, {kInt16, 3}}},
    {B::REDUCE_PROD, {{kInt8 | kInt16, 2}}},
    {B::RELU, {{kInt8 | kUInt8, 2}, {kInt16, 3}}},
    {B::RELU6, {{kInt8, 2}, {kInt16, 3}}},
    {B::RESIZE_BILINEAR, {{kInt8, 2}, {kInt16, 4}}},
    {B::RESIZE_NEAREST_NEIGHBOR, {{kInt8, 2}, {kInt16, 4}}},
    {B::REVERSE_V2, {{I1, 2}, {kInt8, 3}}},
    {B::RSQRT, {{kInt8, 2}, {kInt16, 3}}},
    {B::SELECT, {{kInt8, 2}, {UI32, 4}}, 1},
    {B::SELECT_V2, {{UI32, 2}}, 1},
    {B::SIGN, {{I32, 2}}},
    {B::SLICE, {{kInt8, 2}, {String, 3}, {kInt16, 4}, {UI32, 6}}},
    {B::SOFTMAX, {{kInt8, 2}, {kInt16, 3}}},
    {B::SPACE_TO_BATCH_ND, {{kInt8, 2}, {kInt16, 4}}},
    {B::SPACE_TO_DEPTH, {{kInt8, 2}}},
    {B::SPARSE_TO_DENSE, {{I64, 2}, {kInt8 | kUInt8, 3}}, 2},
    {B::SPLIT, {{kInt8, 2}, {I32, 3}, {kInt16, 4}}, 1},
    {B::SPLIT_V, {{kInt8, 2}}},
    {B::SQUARED_DIFFERENCE, {{kInt8, 2}}},
    {B::SQUEEZE, {{String, 2}}},
    {B::STRIDED_SLICE, {{kInt8, 2}, {I1, 3}, {String, 5}, {UI32, 7}}},
    {B::SUB, {{kInt8, 2}, {I64, 4}, {I16, 5}}},
    {B::SUM, {{kInt8, 2}}},
    {B::SVDF, {{kInt8, 3}}},
    {B::TANH, {{kInt8, 2}, {kInt16, 3}}},
    {B::TILE, {{String, 2}, {kInt8, 3}}},
    {B::TOPK_V2, {{kInt8, 2}, {kInt16, 3}}},
    {B::TOPK_V2, {{I16, 3}}, 1},
    {B::TRANSPOSE, {{kInt8, 2}, {I1, 3}, {kInt16, 5}}},
    {B::TRANSPOSE_CONV, {{kInt8, 2}}, 1},
    {B::UNIDIRECTIONAL_SEQUENCE_LSTM, {{kInt16, 5}}},
    {B::UNPACK, {{kInt8 | kUInt8, 2}, {I1, 3}, {kInt16, 4}}},
    {B::WHERE, {{~I1, 2}}},
};

/// The lowest version that an op's options, ranks and mix of types allow.
class FeatureVersion {
public:
  explicit FeatureVersion(Operation *op) : op(op) {}
  int get(B builtin);

private:
  /// Raises the version to `needed` if `condition` holds.
  void need(int needed, bool condition) {
    if (condition)
      version = std::max(version, needed);
  }
  Value operand(unsigned n) { return op->getOperand(n); }
  bool is(Value value, TypeSet set) {
    return !isAbsent(value) && (classifyElements(value.getType()) & set);
  }
  bool flag(StringRef name) {
    auto value = op->getAttrOfType<BoolAttr>(name);
    return value && value.getValue();
  }
  int64_t number(StringRef name, int64_t fallback = 0) {
    auto value = op->getAttrOfType<IntegerAttr>(name);
    return value ? value.getInt() : fallback;
  }
  int64_t rank(unsigned n) { return Shape::of(operand(n)).getRank(); }
  bool isPerAxis(Value value) {
    return isa<quant::UniformQuantizedPerAxisType>(getElementTypeOrSelf(value));
  }
  /// Real activations with quantized weights.
  bool isHybrid(unsigned weights) {
    return is(operand(0), F32) && is(operand(weights), kInt8);
  }
  bool broadcastsBeyondRank4() {
    return std::max(rank(0), rank(1)) > 4 &&
           Shape::of(operand(0)) != Shape::of(operand(1));
  }
  /// 0 unless `value` has one scale.
  static double getScale(Value value) {
    auto type =
        dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
    return type ? type.getScale() : 0;
  }
  /// The first kernels that added 16-bit values could only shift them.
  bool rescalesInt16() {
    auto isPowerOfTwo = [](Value value) {
      int exponent = 0;
      return std::frexp(getScale(value), &exponent) == 0.5;
    };
    auto shifts = op->getAttrOfType<BoolAttr>("pot_scale_int16");
    return is(operand(0), QI16) &&
           ((shifts && !shifts.getValue()) || !isPowerOfTwo(op->getResult(0)) ||
            !llvm::all_of(op->getOperands(), isPowerOfTwo));
  }
  bool hasBiasType() { return op->hasAttr("quantized_bias_type"); }
  void addLayerFeatures(B builtin);

  Operation *op;
  int version = 1;
};
} // namespace

void FeatureVersion::addLayerFeatures(B builtin) {
  bool asymmetric = flag("asymmetric_quantize_inputs");
  switch (builtin) {
  case B::CONV_2D: {
    int64_t features = Shape::of(operand(0)).getDim(3);
    need(2, isHybrid(1));
    need(5, isHybrid(1) && isPerAxis(operand(1)));
    need(6,
         features != kDynamic && features != Shape::of(operand(1)).getDim(3));
    return need(8, hasBiasType() && is(operand(0), kInt16));
  }
  case B::DEPTHWISE_CONV_2D:
    need(2,
         number("dilation_h_factor") != 1 || number("dilation_w_factor") != 1);
    need(4, isHybrid(1));
    return need(6, isHybrid(1) && isPerAxis(operand(1)));
  case B::TRANSPOSE_CONV:
    need(3, !isAbsent(operand(3)));
    need(4, hasActivation(op));
    return need(5, hasBiasType() && is(operand(2), kInt16));
  case B::FULLY_CONNECTED:
    need(2, cast<FullyConnectedOp>(op).getWeightsFormat() != "DEFAULT");
    need(3, isHybrid(1));
    need(5, flag("keep_num_dims"));
    need(8, operand(1).getDefiningOp<SparseConstOp>() ||
                operand(1).getDefiningOp<SparseQConstOp>());
    need(9, isHybrid(1) && asymmetric);
    need(11, hasBiasType() && is(operand(0), kInt16));
    return need(12, isHybrid(1) && isPerAxis(operand(1)));
  case B::BATCH_MATMUL:
    return need(4, isHybrid(1) && asymmetric);
  case B::LSTM:
    need(2, isa<BasicLSTMOp>(op));
    need(3, isHybrid(2));
    return need(4, isHybrid(2) && asymmetric);
  case B::UNIDIRECTIONAL_SEQUENCE_LSTM:
    need(4, flag("diagonal_recurrent_tensors"));
    [[fallthrough]];
  case B::BIDIRECTIONAL_SEQUENCE_LSTM:
  case B::BIDIRECTIONAL_SEQUENCE_RNN:
  case B::UNIDIRECTIONAL_SEQUENCE_RNN:
  case B::RNN:
    need(2, isHybrid(2));
    return need(3, isHybrid(2) && asymmetric);
  case B::SVDF:
    need(2, isHybrid(1));
    return need(4, isHybrid(1) && asymmetric);
  default:
    return;
  }
}

int FeatureVersion::get(B builtin) {
  addLayerFeatures(builtin);
  switch (builtin) {
  case B::DIV:
    need(2, broadcastsBeyondRank4());
    break;
  case B::ADD:
    need(3, rescalesInt16());
    break;
  case B::MUL:
    if (double scale = getScale(op->getResult(0)))
      need(3, getScale(operand(0)) * getScale(operand(1)) >= scale);
    break;
  case B::SUB:
    need(5, rescalesInt16());
    [[fallthrough]];
  case B::MAXIMUM:
  case B::MINIMUM:
    need(3, broadcastsBeyondRank4());
    break;
  case B::BATCH_TO_SPACE_ND:
  case B::SPACE_TO_BATCH_ND:
    need(3, rank(0) != 4);
    break;
  case B::CAST:
    need(2, is(op->getResult(0), UI32));
    need(3, is(op->getResult(0), kInt8));
    need(4, is(op->getResult(0), UI16));
    need(5, is(op->getResult(0), F16 | F64));
    need(7, is(op->getResult(0), BF16));
    break;
  case B::DEQUANTIZE:
    need(5, isPerAxis(operand(0)));
    break;
  case B::QUANTIZE:
    need(2, is(op->getResult(0), kInt16));
    need(3, isPerAxis(op->getResult(0)));
    break;
  case B::FAKE_QUANT:
    need(2, flag("narrow_range"));
    break;
  case B::GATHER:
    need(5, number("batch_dims") != 0);
    break;
  case B::PAD:
  case B::PADV2:
    need(4, rank(0) > 4);
    break;
  case B::RESIZE_NEAREST_NEIGHBOR:
    need(3, flag("align_corners"));
    [[fallthrough]];
  case B::RESIZE_BILINEAR:
    need(3, flag("half_pixel_centers"));
    break;
  case B::SELECT:
    need(3, rank(1) == 5);
    break;
  case B::SLICE:
    need(5, rank(0) > 4);
    break;
  case B::STRIDED_SLICE:
    need(4, rank(0) > 4);
    need(6, number("ellipsis_mask") || number("new_axis_mask"));
    need(8, flag("offset"));
    break;
  case B::TOPK_V2:
    need(3, is(op->getResult(1), I16));
    break;
  case B::TRANSPOSE:
    need(4, rank(0) > 4);
    need(6, rank(0) > 5);
    break;
  default:
    break;
  }
  return version;
}

int TFL::getOperatorVersion(B builtin, Operation *op) {
  if (!isa<BuiltinOpInterface>(op) || op->getNumOperands() == 0)
    return 1;
  int version = FeatureVersion(op).get(builtin);
  for (const TypeRule &rule : kTypeRules)
    if (rule.builtin == builtin)
      for (auto step : rule.steps)
        if (step.types &
            classifyElements(op->getOperand(rule.operand).getType()))
          version = std::max(version, step.version);
  return version;
}
