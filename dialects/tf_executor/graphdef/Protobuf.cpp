//===- Protobuf.cpp - Reading protocol buffers ----------------------------===//

#include "dialects/tf_executor/graphdef/Protobuf.h"

#include "mlir/IR/Diagnostics.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/wire_format_lite.h>

using namespace mlir;
namespace pb = google::protobuf;

/// The format limits a message to 2 GiB.
static bool fits(StringRef bytes) { return bytes.size() <= INT_MAX; }

bool tf_proto::decode(StringRef bytes, pb::MessageLite &message) {
  return fits(bytes) && message.ParseFromArray(bytes.data(), bytes.size());
}

bool tf_proto::forEachField(StringRef message,
                            function_ref<void(int, StringRef)> visit) {
  using Wire = pb::internal::WireFormatLite;
  if (!fits(message))
    return false;
  pb::io::CodedInputStream input(message.bytes_begin(), message.size());
  while (uint32_t tag = input.ReadTag()) {
    if (Wire::GetTagWireType(tag) != Wire::WIRETYPE_LENGTH_DELIMITED) {
      if (!Wire::SkipField(&input, tag))
        return false;
      continue;
    }
    int size = 0;
    if (!input.ReadVarintSizeAsInt(&size) || !input.Skip(size))
      return false;
    visit(Wire::GetTagFieldNumber(tag),
          message.substr(input.CurrentPosition() - size, size));
  }
  return input.ConsumedEntireMessage();
}

StringRef tf_proto::getField(StringRef message, int number) {
  StringRef found;
  forEachField(message, [&](int field, StringRef bytes) {
    if (field == number)
      found = bytes;
  });
  return found;
}

namespace {
struct FirstErrorReporter : pb::io::ErrorCollector {
  explicit FirstErrorReporter(StringAttr path) : path(path) {}

  void AddError(int line, int column, const std::string &message) override {
    if (!std::exchange(hasReported, true))
      emitError(FileLineColLoc::get(path, line + 1, column + 1), message);
  }

  StringAttr path;
  bool hasReported = false;
};

struct FixedAnyType : pb::TextFormat::Finder {
  explicit FixedAnyType(const pb::Descriptor *type) : type(type) {}

  const pb::Descriptor *FindAnyType(const pb::Message &, const std::string &,
                                    const std::string &) const override {
    return type;
  }

  const pb::Descriptor *type;
};
} // namespace

LogicalResult tf_proto::parseText(StringRef text, StringAttr path,
                                  pb::Message &message,
                                  const pb::Descriptor *anyType) {
  if (!fits(text))
    return emitError(UnknownLoc::get(path.getContext()),
                     "a protocol buffer's text is limited to 2 GiB");
  text.consume_front("\xEF\xBB\xBF");
  FirstErrorReporter reporter(path);
  // The first comment would swallow the rest.
  if (!text.contains('\n') && text.rtrim().contains('\r')) {
    reporter.AddError(0, text.find('\r'),
                      "lines end in CR alone; use LF or CRLF");
    return failure();
  }
  FixedAnyType finder(anyType);
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&reporter);
  parser.SetFinder(&finder);
  parser.AllowUnknownField(anyType != nullptr);
  parser.SetRecursionLimit(
      pb::io::CodedInputStream::GetDefaultRecursionLimit());
  pb::io::ArrayInputStream input(text.data(), text.size());
  if (!parser.Parse(&input, &message) && !reporter.hasReported)
    reporter.AddError(0, 0, "the text does not parse");
  return failure(reporter.hasReported);
}
