#include "protocol/codec/block.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace ballworld::protocol::codec {
namespace {

// Below these, a table costs more bytes than it saves.
constexpr std::size_t kMinCompressedBytes = 200;
constexpr std::size_t kMinSectionBytes = 96;
// A table takes microseconds to build, which a small part of a payload does not repay.
constexpr std::size_t kLeastSectionPart = 12;

ZSTD_CCtx* thread_compressor() {
  thread_local const auto context = [] {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> made(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!made) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(made.get(), ZSTD_c_compressionLevel, 1);
    // Only the long runs of resting balls are worth a match; Huffman coding does the rest.
    ZSTD_CCtx_setParameter(made.get(), ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(made.get(), ZSTD_c_hashLog, 8);
    // A payload within one window can be decoded in place.
    ZSTD_CCtx_setParameter(made.get(), ZSTD_c_windowLog, kMaxPayloadBits);
    return made;
  }();
  return context.get();
}

}  // namespace

void BlockWriter::end_section() {
  const std::size_t start = section_ends_.empty() ? 0 : section_ends_.back();
  if (payload_.size() - start >= std::max(kMinSectionBytes, start / kLeastSectionPart)) {
    section_ends_.push_back(payload_.size());
  }
}

std::string BlockWriter::compressed() const {
  ZSTD_CCtx* context = thread_compressor();
  ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
  ZSTD_CCtx_setPledgedSrcSize(context, payload_.size());
  constexpr std::size_t kBlockHeaderBytes = 3;
  std::string frame(ZSTD_compressBound(payload_.size()) + kBlockHeaderBytes * section_ends_.size(),
                    0);
  ZSTD_outBuffer out{frame.data(), frame.size(), 0};
  ZSTD_inBuffer in{payload_.data(), 0, 0};
  const auto compress_to = [&](std::size_t end, ZSTD_EndDirective directive) {
    in.size = end;
    const std::size_t status = ZSTD_compressStream2(context, &out, &in, directive);
    if (status != 0) throw std::runtime_error(std::string("zstd: ") + ZSTD_getErrorName(status));
  };
  for (const std::size_t end : section_ends_) compress_to(end, ZSTD_e_flush);
  compress_to(payload_.size(), ZSTD_e_end);
  frame.resize(out.pos);
  return frame;
}

std::string BlockWriter::finish(std::size_t zone, BlockKind kind) const {
  const std::string frame = payload_.size() < kMinCompressedBytes ? "" : compressed();
  const bool smaller = !frame.empty() && frame.size() < payload_.size();
  const std::string& body = smaller ? frame : payload_;
  std::string block;
  put_varint(block, zone);
  block += static_cast<char>(static_cast<std::uint8_t>(kind) | (smaller ? kCompressed : 0));
  put_varint(block, body.size());
  block += body;
  return block;
}

std::string decompress(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());  // huge if unknown
  constexpr std::size_t kMaxRatio = ZSTD_BLOCKSIZE_MAX / 4;  // a block of one repeated byte
  if (size > std::min(kMaxPayloadBytes, frame.size() * kMaxRatio))
    throw Malformed{"a compressed block states no usable size"};
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  std::string payload(size, 0);
  if (ZSTD_decompressDCtx(context.get(), payload.data(), size, frame.data(), frame.size()) !=
      size) {
    throw Malformed{"a compressed block is damaged"};
  }
  return payload;
}

}  // namespace ballworld::protocol::codec
