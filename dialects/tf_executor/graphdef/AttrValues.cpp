//===- AttrValues.cpp - Attributes as protos ------------------------------===//

#include "dialects/tf_executor/graphdef/AttrValues.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Diagnostics.h"

using namespace mlir;
using namespace mlir::tf_proto;

static FailureOr<Attribute> readTypeAttr(Location loc, int dataType) {
  FailureOr<Type> type = readType(loc, dataType);
  if (failed(type))
    return failure();
  return Attribute(TypeAttr::get(*type));
}

static FailureOr<Attribute> readFunction(Location loc, const AttrReader &reader,
                                         const NameAttrList &function) {
  FlatSymbolRefAttr symbol =
      reader.lookupFunction ? reader.lookupFunction(function) : nullptr;
  if (symbol && function.attr().empty())
    return Attribute(symbol);
  NamedAttrList attributes;
  if (failed(reader.read(loc, function.attr(), "", attributes)))
    return failure();
  MLIRContext *context = loc.getContext();
  if (!symbol)
    symbol = FlatSymbolRefAttr::get(context, function.name());
  return Attribute(tf_type::FuncAttr::get(context, symbol,
                                          attributes.getDictionary(context)));
}

static FailureOr<Attribute> readList(Location loc, const AttrReader &reader,
                                     const AttrList &list) {
  Builder builder(loc.getContext());
  SmallVector<Attribute> items;
  for (const std::string &text : list.s())
    items.push_back(builder.getStringAttr(text));
  for (int64_t number : list.i())
    items.push_back(builder.getI64IntegerAttr(number));
  for (float number : list.f())
    items.push_back(builder.getF32FloatAttr(number));
  for (bool flag : list.b())
    items.push_back(builder.getBoolAttr(flag));

  auto add = [&](FailureOr<Attribute> item) {
    return succeeded(item) && items.emplace_back(*item);
  };
  for (int type : list.type())
    if (!add(readTypeAttr(loc, type)))
      return failure();
  for (const TensorShapeProto &shape : list.shape())
    if (!add(readShape(loc, shape)))
      return failure();
  for (const TensorProto &tensor : list.tensor())
    if (!add(readTensor(loc, tensor, reader.owner)))
      return failure();
  for (const NameAttrList &function : list.func())
    if (!add(readFunction(loc, reader, function)))
      return failure();
  return Attribute(builder.getArrayAttr(items));
}

FailureOr<Attribute> AttrReader::read(Location loc,
                                      const AttrValue &value) const {
  Builder builder(loc.getContext());
  switch (value.value_case()) {
  case AttrValue::kList:
    return readList(loc, *this, value.list());
  case AttrValue::kS:
    return builder.getStringAttr(value.s());
  case AttrValue::kI:
    return builder.getI64IntegerAttr(value.i());
  case AttrValue::kF:
    return builder.getF32FloatAttr(value.f());
  case AttrValue::kB:
    return builder.getBoolAttr(value.b());
  case AttrValue::kType:
    return readTypeAttr(loc, value.type());
  case AttrValue::kShape:
    return readShape(loc, value.shape());
  case AttrValue::kTensor:
    return readTensor(loc, value.tensor(), owner);
  case AttrValue::kPlaceholder:
    return tf_type::PlaceholderAttr::get(loc.getContext(), value.placeholder());
  case AttrValue::kFunc:
    return readFunction(loc, *this, value.func());
  case AttrValue::VALUE_NOT_SET:
    return builder.getUnitAttr();
  }
  llvm_unreachable("unknown kind of value");
}

LogicalResult AttrReader::read(Location loc, const Repeated<AttrEntry> &entries,
                               StringRef prefix, NamedAttrList &result) const {
  for (const AttrEntry &entry : entries) {
    if (entry.key().empty())
      return emitError(loc, "an attribute has no name");
    FailureOr<Attribute> value = read(loc, entry.value());
    if (failed(value))
      return failure();
    result.set(StringAttr::get(loc.getContext(), prefix + entry.key()), *value);
  }
  return success();
}

static LogicalResult writeList(Location loc, ArrayAttr items, AttrList &list) {
  for (Attribute item : items) {
    AttrValue value;
    if (failed(writeAttr(loc, item, value)))
      return failure();
    if (value.has_s())
      list.add_s(value.s());
    else if (value.has_i())
      list.add_i(value.i());
    else if (value.has_f())
      list.add_f(value.f());
    else if (value.has_b())
      list.add_b(value.b());
    else if (value.has_type())
      list.add_type(value.type());
    else if (value.has_shape())
      list.add_shape()->Swap(value.mutable_shape());
    else if (value.has_tensor())
      list.add_tensor()->Swap(value.mutable_tensor());
    else if (value.has_func())
      list.add_func()->Swap(value.mutable_func());
    else
      return emitError(loc, "a list in a graph cannot hold ") << item;
  }
  return success();
}

LogicalResult tf_proto::writeAttr(Location loc, Attribute attribute,
                                  AttrValue &result) {
  if (auto items = dyn_cast<ArrayAttr>(attribute))
    return writeList(loc, items, *result.mutable_list());
  if (auto tensor = dyn_cast<ElementsAttr>(attribute))
    return writeTensor(loc, tensor, *result.mutable_tensor());

  if (auto text = dyn_cast<StringAttr>(attribute)) {
    result.set_s(text.str());
  } else if (auto flag = dyn_cast<BoolAttr>(attribute)) {
    result.set_b(flag.getValue());
  } else if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    result.set_i(integer.getValue().sextOrTrunc(64).getSExtValue());
  } else if (auto real = dyn_cast<FloatAttr>(attribute)) {
    result.set_f(real.getValueAsDouble());
  } else if (auto shape = dyn_cast<tf_type::ShapeAttr>(attribute)) {
    writeShape(shape, *result.mutable_shape());
  } else if (auto name = dyn_cast<tf_type::PlaceholderAttr>(attribute)) {
    result.set_placeholder(name.getValue().str());
  } else if (auto symbol = dyn_cast<SymbolRefAttr>(attribute)) {
    result.mutable_func()->set_name(symbol.getLeafReference().str());
  } else if (auto function = dyn_cast<tf_type::FuncAttr>(attribute)) {
    NameAttrList &written = *result.mutable_func();
    written.set_name(function.getName().getLeafReference().str());
    for (NamedAttribute named : function.getAttrs())
      if (failed(writeAttr(loc, named.getName(), named.getValue(),
                           *written.mutable_attr())))
        return failure();
  } else if (auto type = dyn_cast<TypeAttr>(attribute)) {
    FailureOr<DataType> dataType = writeType(loc, type.getValue());
    if (failed(dataType))
      return failure();
    result.set_type(*dataType);
  } else if (!isa<UnitAttr>(attribute)) {
    return emitError(loc, "a graph cannot hold the attribute ") << attribute;
  }
  return success();
}

LogicalResult tf_proto::writeAttr(Location loc, StringRef name,
                                  Attribute attribute,
                                  Repeated<AttrEntry> &entries) {
  AttrEntry &entry = *entries.Add();
  entry.set_key(name.str());
  return writeAttr(loc, attribute, *entry.mutable_value());
}
