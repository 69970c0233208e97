//===- BufferPool.cpp - The buffers of a .tflite file ---------------------===//

#include "dialects/tfl/flatbuffer/BufferPool.h"

#include "dialects/tfl/flatbuffer/Zip.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace llvm::support::endian;
using sluice::Tensor;

/// Kernels read weights in place with vector instructions.
constexpr size_t kAlignment = 16;

static StringRef getBytes(const Tensor &tensor) {
  return {tensor.getBytes(), tensor.getNumBytes()};
}

uint32_t BufferPool::add(const Tensor &tensor) {
  StringRef bytes = getBytes(tensor);
  if (bytes.empty())
    return 0;
  // Nearly all weights differ in their first bytes, so few are read whole.
  constexpr size_t prefixSize = 256;
  uint32_t next = buffers.size();
  uint32_t known =
      byPrefix
          .try_emplace(
              {bytes.size(), llvm::xxh3_64bits(bytes.take_front(prefixSize))},
              next)
          .first->second;
  if (known != next && getBytes(buffers[known]) != bytes)
    known =
        byContents.try_emplace({bytes.size(), llvm::xxh3_64bits(bytes)}, next)
            .first->second;
  if (known != next && getBytes(buffers[known]) == bytes)
    return known;
  buffers.push_back(tensor);
  totalBytes += bytes.size() + 2 * kAlignment;
  return next;
}

uint32_t BufferPool::addMetadata(StringRef bytes) {
  metadata.push_back(bytes);
  totalBytes += bytes.size() + 2 * kAlignment;
  return buffers.size() + metadata.size() - 1;
}

bool BufferPool::fitsInline(size_t headerBytes) const {
  // The tables of the buffers and of the model are still to come.
  constexpr size_t margin = 1 << 20;
  return headerBytes + totalBytes + margin < FLATBUFFERS_MAX_BUFFER_SIZE;
}

Offset<flatbuffers::Vector<Offset<schema::Buffer>>>
BufferPool::writeTables(FlatBufferBuilder &builder, bool useOffsets) const {
  // The builder would leave out a field that is 0.
  constexpr uint32_t placeholder = 1;
  SmallVector<Offset<schema::Buffer>> tables;
  for (const Tensor &buffer : buffers) {
    flatbuffers::uoffset_t start = builder.StartTable();
    if (buffer.getNumBytes() != 0 && useOffsets) {
      builder.AddElement<uint64_t>(schema::Buffer::VT_OFFSET, placeholder);
      builder.AddElement<uint64_t>(schema::Buffer::VT_SIZE,
                                   buffer.getNumBytes());
    } else if (buffer.getNumBytes() != 0) {
      builder.AddElement<uint32_t>(schema::Buffer::VT_DATA, placeholder);
    }
    tables.emplace_back(builder.EndTable(start));
  }
  for (StringRef bytes : metadata) {
    builder.ForceVectorAlignment(bytes.size(), 1, kAlignment);
    tables.push_back(schema::CreateBuffer(
        builder, writeVector(builder, llvm::arrayRefFromStringRef(bytes))));
  }
  return writeVector(builder, ArrayRef(tables));
}

void BufferPool::writeFile(FlatBufferBuilder &builder, bool useOffsets,
                           StringRef zip, raw_ostream &os) const {
  // A FlatBuffer's offsets point forward, so a vector, which is its length and
  // then its bytes, may lie beyond what the builder made.
  auto getStart = [](size_t previousEnd) {
    return llvm::alignTo(previousEnd + sizeof(uint32_t), kAlignment);
  };
  uint8_t *header = builder.GetBufferPointer();
  const auto *tables = schema::GetModel(header)->buffers();
  size_t end = builder.GetSize();
  for (size_t index = 1; index < buffers.size(); ++index) {
    auto *table = reinterpret_cast<flatbuffers::Table *>(
        const_cast<schema::Buffer *>(tables->Get(index)));
    size_t start = getStart(end);
    if (useOffsets) {
      write64le(table->GetAddressOf(schema::Buffer::VT_OFFSET), start);
    } else {
      uint8_t *field = table->GetAddressOf(schema::Buffer::VT_DATA);
      write32le(field, start - sizeof(uint32_t) - (field - header));
    }
    end = start + buffers[index].getNumBytes();
  }

  os.reserveExtraSpace(end);
  end = builder.GetSize();
  os.write(reinterpret_cast<const char *>(header), end);
  for (const Tensor &buffer : llvm::drop_begin(buffers)) {
    size_t start = getStart(end);
    os.write_zeros(start - sizeof(uint32_t) - end);
    write<uint32_t>(os, useOffsets ? 0 : buffer.getNumBytes(),
                    llvm::endianness::little);
    os << getBytes(buffer);
    end = start + buffer.getNumBytes();
  }
  // Offsets from the start of the archive are the only choice past 4 GB.
  os << moveZip(zip, end + zip.size() <= UINT32_MAX ? end : 0);
}
