//===- Versions.cpp - The versions of operators ---------------------------===//
//
// A runtime refuses an operator whose version is newer than its kernel. An
// operator's version rose whenever its kernel learned an element type, a rank
// or an option.
//
//===----------------------------------------------------------------------===//

#include "dialects/tfl/flatbuffer/Versions.h"

#include "dialects/interfaces/Attributes.h"
#include "dialects/tfl/flatbuffer/Attributes.h"
#include "dialects/tfl/ir/Builders.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::type_sets;
using schema::BuiltinOperator;
using sluice::getBoolAttr;
using sluice::getIntAttr;
using enum schema::BuiltinOperator;

/// 0 unless `value` has one scale.
static double getScale(Value value) {
  auto type =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
  return type ? type.getScale() : 0;
}

bool TFL::mayBeShifted(Operation *op) {
  auto hasPowerOfTwoScale = [](Value value) {
    // The runtime allows for an error of 0.001 in the exponent.
    double exponent = std::log2(getScale(value));
    return classifyElements(value.getType()) == QI16 &&
           std::abs(exponent - std::round(exponent)) < 0.002;
  };
  return isa<AddOp, SubOp>(op) &&
         llvm::all_of(op->getOperands(), hasPowerOfTwoScale) &&
         hasPowerOfTwoScale(op->getResult(0));
}

namespace {
constexpr TypeSet kInt4 = I4 | QI4, kInt8 = I8 | QI8, kInt16 = I16 | QI16;
constexpr TypeSet kUInt8 = UI8 | QUI8 | TFQuint8;

/// The versions that element types of one operand need.
struct TypeRule {
  BuiltinOperator builtin;
  struct {
    TypeSet types;
    int version;
  } steps[6];
  unsigned operand = 0;
};

constexpr TypeRule kTypeRules[] = {
    {ABS, {{kInt8 | kUInt8, 2}, {QI16, 3}, {I16, 4}, {I32, 5}}},
    {ADD, {{kInt8, 2}, {I64, 4}, {I16, 5}}},
    {ARG_MAX, {{kInt8, 2}, {I1, 3}}},
    {ARG_MIN, {{kInt8, 2}, {I1, 3}}},
    {AVERAGE_POOL_2D, {{kInt8, 2}, {kInt16, 3}}},
    {BATCH_MATMUL, {{kInt8, 2}, {kInt16, 3}}},
    {BATCH_TO_SPACE_ND, {{kInt8, 2}, {kInt16, 4}}},
    // Version 1 had another code, which no runtime reads.
    {BROADCAST_TO, {{Any, 2}, {kInt8 | kInt16, 3}}},
    {CAST,
     {{UI32, 2}, {kInt8, 3}, {UI16, 4}, {F16 | F64, 5}, {kInt4, 6}, {BF16, 7}}},
    {CONCATENATION, {{kInt8, 2}, {kInt16, 3}, {UI32, 4}}},
    {CONV_2D, {{kInt8, 3}, {kInt16, 4}}},
    {CONV_2D, {{kInt4, 7}}, 1},
    {DEPTHWISE_CONV_2D, {{kInt8, 3}, {kInt16, 5}}},
    {DEPTHWISE_CONV_2D, {{kInt4, 7}}, 1},
    {DEPTH_TO_SPACE, {{kInt8, 2}}},
    {DEQUANTIZE, {{kInt8, 2}, {kInt16 | F16, 3}, {kInt4, 6}}},
    {DYNAMIC_UPDATE_SLICE, {{I64, 2}}, 2},
    {DYNAMIC_UPDATE_SLICE, {{F16, 3}, {kInt16, 4}}},
    {EMBEDDING_LOOKUP, {{kInt4, 4}}, 1},
    {EQUAL, {{kInt8, 2}, {String, 3}, {kInt16, 4}}},
    {EXP, {{kInt8 | kInt16, 2}}},
    {FILL, {{I1 | String, 2}, {kInt8 | kInt16, 3}, {F16, 4}}, 1},
    {FLOOR_DIV, {{F32, 2}, {kInt8 | kInt16, 3}}},
    {FLOOR_MOD, {{kInt8 | kInt16, 2}}},
    {FULLY_CONNECTED, {{kInt8, 4}, {kInt16, 7}}},
    {FULLY_CONNECTED, {{kInt4, 10}}, 1},
    {GATHER, {{kInt8, 2}, {I1, 3}, {kInt16, 4}, {kInt4, 7}}},
    {GATHER, {{I16, 6}}, 1},
    {GATHER_ND, {{String, 2}, {kInt16, 3}, {I1, 5}}},
    {GATHER_ND, {{I16, 4}}, 1},
    {GELU, {{kInt8 | kUInt8, 2}}},
    {GREATER, {{kInt8, 2}}},
    {GREATER_EQUAL, {{kInt8, 2}, {kInt16, 3}}},
    {L2_NORMALIZATION, {{kInt8, 2}}},
    {LEAKY_RELU, {{kInt16, 2}}},
    {LESS, {{kInt8, 2}, {kInt16, 3}}},
    {LESS_EQUAL, {{kInt8, 2}}},
    {LOG, {{kInt8 | kInt16, 2}}},
    {LOGISTIC, {{kInt8, 2}, {kInt16, 3}}},
    {LOG_SOFTMAX, {{kInt8, 2}}},
    {MAXIMUM, {{kInt8, 2}, {kInt16, 4}}},
    {MAX_POOL_2D, {{kInt8, 2}, {kInt16, 3}}},
    {MEAN, {{kInt8, 2}, {kInt16, 3}}},
    {MINIMUM, {{kInt8, 2}, {kInt16, 4}}},
    {MIRROR_PAD, {{kInt8, 2}, {kInt16, 3}}},
    {MUL, {{kInt8, 2}, {QI16, 4}, {I64, 5}, {C64, 6}, {I16 | UI32, 7}}},
    {NOT_EQUAL, {{kInt8, 2}, {String, 3}}},
    {PACK, {{kInt8, 2}, {kInt16, 3}, {UI32, 4}}},
    {PAD, {{kInt8, 2}, {kInt16, 3}}},
    {PADV2, {{kInt8, 2}, {kInt16, 3}}},
    {RANGE, {{I64, 2}}},
    {REDUCE_MAX, {{kInt8, 2}, {kInt16, 3}}},
    {REDUCE_MIN, {{kInt8, 2}, {kInt16, 3}}},
    {REDUCE_PROD, {{kInt8 | kInt16, 2}}},
    {RELU, {{kInt8 | kUInt8, 2}, {kInt16, 3}}},
    {RELU6, {{kInt8, 2}, {kInt16, 3}}},
    {RESIZE_BILINEAR, {{kInt8, 2}, {kInt16, 4}}},
    {RESIZE_NEAREST_NEIGHBOR, {{kInt8, 2}, {kInt16, 4}}},
    {REVERSE_V2, {{I1, 2}, {kInt8, 3}}},
    {RSQRT, {{kInt8, 2}, {kInt16, 3}}},
    {SELECT, {{kInt8, 2}, {UI32, 4}}, 1},
    {SELECT_V2, {{UI32, 2}}, 1},
    {SIGN, {{I32, 2}}},
    {SLICE, {{kInt8, 2}, {String, 3}, {kInt16, 4}, {UI32, 6}}},
    {SOFTMAX, {{kInt8, 2}, {kInt16, 3}}},
    {SPACE_TO_BATCH_ND, {{kInt8, 2}, {kInt16, 4}}},
    {SPACE_TO_DEPTH, {{kInt8, 2}}},
    {SPARSE_TO_DENSE, {{I64, 2}, {kInt8 | kUInt8, 3}}, 2},
    {SPLIT, {{kInt8, 2}, {I32, 3}, {kInt16, 4}}, 1},
    {SPLIT_V, {{kInt8, 2}}},
    {SQUARED_DIFFERENCE, {{kInt8, 2}}},
    {SQUEEZE, {{String, 2}}},
    {STRIDED_SLICE, {{kInt8, 2}, {I1, 3}, {String, 5}, {UI32, 7}}},
    {SUB, {{kInt8, 2}, {I64, 4}, {I16, 5}}},
    {SUM, {{kInt8, 2}}},
    {SVDF, {{kInt8, 3}}},
    {TANH, {{kInt8, 2}, {kInt16, 3}}},
    {TILE, {{String, 2}, {kInt8, 3}}},
    {TOPK_V2, {{kInt8, 2}, {kInt16, 3}}},
    {TOPK_V2, {{I16, 3}}, 1},
    {TRANSPOSE, {{kInt8, 2}, {I1, 3}, {kInt16, 5}}},
    {TRANSPOSE_CONV, {{kInt8, 2}}, 1},
    {UNIDIRECTIONAL_SEQUENCE_LSTM, {{kInt16, 5}}},
    {UNPACK, {{kInt8 | kUInt8, 2}, {I1, 3}, {kInt16, 4}}},
    {WHERE, {{~I1, 2}}},
};

/// The lowest version that an op's options, ranks and mix of types allow.
class FeatureVersion {
public:
  explicit FeatureVersion(Operation *op) : op(op) {}
  int get(BuiltinOperator builtin);

private:
  /// Raises the version to `needed` if `condition` holds.
  void require(int needed, bool condition) {
    if (condition)
      version = std::max(version, needed);
  }
  Value operand(unsigned index) { return op->getOperand(index); }
  bool is(Value value, TypeSet set) {
    return !isAbsent(value) && (classifyElements(value.getType()) & set);
  }
  int64_t rank(unsigned index) { return Shape::of(operand(index)).getRank(); }
  /// Real activations with quantized weights.
  bool isHybrid(unsigned weights) {
    return is(operand(0), F32) && is(operand(weights), kInt8);
  }
  bool broadcastsBeyondRank4() {
    return std::max(rank(0), rank(1)) > 4 &&
           Shape::of(operand(0)) != Shape::of(operand(1));
  }
  /// The first kernels that added 16-bit values could only shift them.
  bool rescalesInt16() {
    return is(operand(0), QI16) &&
           !(mayBeShifted(op) && getBoolAttr(op, kMayShiftAttr));
  }
  bool hasBiasType() { return op->hasAttr("quantized_bias_type"); }
  void addLayerFeatures(BuiltinOperator builtin);
  void addArithmeticFeatures(BuiltinOperator builtin);
  void addMovementFeatures(BuiltinOperator builtin);

  Operation *op;
  int version = 1;
};
} // namespace

void FeatureVersion::addLayerFeatures(BuiltinOperator builtin) {
  bool asymmetric = getBoolAttr(op, "asymmetric_quantize_inputs");
  switch (builtin) {
  case CONV_2D: {
    int64_t features = Shape::of(operand(0)).getDim(3);
    require(2, isHybrid(1));
    require(5, isHybrid(1) && isPerAxis(operand(1)));
    require(6, features != kDynamic &&
                   features != Shape::of(operand(1)).getDim(3));
    return require(8, hasBiasType() && is(operand(0), kInt16));
  }
  case DEPTHWISE_CONV_2D:
    require(2, getIntAttr(op, "dilation_h_factor") != 1 ||
                   getIntAttr(op, "dilation_w_factor") != 1);
    require(4, isHybrid(1));
    return require(6, isHybrid(1) && isPerAxis(operand(1)));
  case TRANSPOSE_CONV:
    require(3, !isAbsent(operand(3)));
    require(4, hasActivation(op));
    return require(5, hasBiasType() && is(operand(2), kInt16));
  case FULLY_CONNECTED:
    require(2, cast<FullyConnectedOp>(op).getWeightsFormat() != "DEFAULT");
    require(3, isHybrid(1));
    require(5, getBoolAttr(op, "keep_num_dims"));
    require(8, operand(1).getDefiningOp<SparseConstOp>() ||
                   operand(1).getDefiningOp<SparseQConstOp>());
    require(9, isHybrid(1) && asymmetric);
    require(11, hasBiasType() && is(operand(0), kInt16));
    return require(12, isHybrid(1) && isPerAxis(operand(1)));
  case BATCH_MATMUL:
    return require(4, isHybrid(1) && asymmetric);
  case LSTM:
    require(2, isa<BasicLSTMOp>(op));
    require(3, isHybrid(2));
    return require(4, isHybrid(2) && asymmetric);
  case UNIDIRECTIONAL_SEQUENCE_LSTM:
    require(4, getBoolAttr(op, "diagonal_recurrent_tensors"));
    [[fallthrough]];
  case BIDIRECTIONAL_SEQUENCE_LSTM:
  case BIDIRECTIONAL_SEQUENCE_RNN:
  case UNIDIRECTIONAL_SEQUENCE_RNN:
  case RNN:
    require(2, isHybrid(2));
    return require(3, isHybrid(2) && asymmetric);
  case SVDF:
    require(2, isHybrid(1));
    return require(4, isHybrid(1) && asymmetric);
  default:
    return;
  }
}

void FeatureVersion::addArithmeticFeatures(BuiltinOperator builtin) {
  switch (builtin) {
  case DIV:
    require(2, broadcastsBeyondRank4());
    break;
  case ADD:
    require(3, rescalesInt16());
    break;
  case MUL:
    if (double scale = getScale(op->getResult(0)))
      require(3, getScale(operand(0)) * getScale(operand(1)) >= scale);
    break;
  case SUB:
    require(5, rescalesInt16());
    [[fallthrough]];
  case MAXIMUM:
  case MINIMUM:
    require(3, broadcastsBeyondRank4());
    break;
  case CAST:
    require(2, is(op->getResult(0), UI32));
    require(3, is(op->getResult(0), kInt8));
    require(4, is(op->getResult(0), UI16));
    require(5, is(op->getResult(0), F16 | F64));
    require(7, is(op->getResult(0), BF16));
    break;
  case DEQUANTIZE:
    require(5, isPerAxis(operand(0)));
    break;
  case QUANTIZE:
    require(2, is(op->getResult(0), kInt16));
    require(3, isPerAxis(op->getResult(0)));
    break;
  case FAKE_QUANT:
    require(2, getBoolAttr(op, "narrow_range"));
    break;
  default:
    break;
  }
}

void FeatureVersion::addMovementFeatures(BuiltinOperator builtin) {
  switch (builtin) {
  case BATCH_TO_SPACE_ND:
  case SPACE_TO_BATCH_ND:
    require(3, rank(0) != 4);
    break;
  case GATHER:
    require(5, getIntAttr(op, "batch_dims") != 0);
    break;
  case PAD:
  case PADV2:
    require(4, rank(0) > 4);
    break;
  case RESIZE_NEAREST_NEIGHBOR:
    require(3, getBoolAttr(op, "align_corners"));
    [[fallthrough]];
  case RESIZE_BILINEAR:
    require(3, getBoolAttr(op, "half_pixel_centers"));
    break;
  case SELECT:
    require(3, rank(1) == 5);
    break;
  case SLICE:
    require(5, rank(0) > 4);
    break;
  case STRIDED_SLICE:
    require(4, rank(0) > 4);
    require(6,
            getIntAttr(op, "ellipsis_mask") || getIntAttr(op, "new_axis_mask"));
    require(8, getBoolAttr(op, "offset"));
    break;
  case TOPK_V2:
    require(3, is(op->getResult(1), I16));
    break;
  case TRANSPOSE:
    require(4, rank(0) > 4);
    require(6, rank(0) > 5);
    break;
  default:
    break;
  }
}

int FeatureVersion::get(BuiltinOperator builtin) {
  addLayerFeatures(builtin);
  addArithmeticFeatures(builtin);
  addMovementFeatures(builtin);
  return version;
}

int TFL::getOperatorVersion(BuiltinOperator builtin, Operation *op) {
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
