#include "core/tap/body_decoder.h"

#include "core/json/text.h"

#include <brotli/decode.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <span>

namespace sightglass {

class BodyDecoder::Codec
{
public:
    virtual ~Codec() = default;
    /// Takes from the front of `input`, and returns how much of `output` it filled; nothing on damage.
    virtual std::optional<size_t> step(std::string_view &input, std::span<char> output) = 0;
};

namespace {

constexpr size_t blockBytes = size_t{64} << 10;

class Identity : public BodyDecoder::Codec
{
public:
    std::optional<size_t> step(std::string_view &input, std::span<char> output) override
    {
        const size_t count = input.copy(output.data(), output.size());
        input.remove_prefix(count);
        return count;
    }
};

class Zlib : public BodyDecoder::Codec
{
public:
    Zlib()
    {
        constexpr int eitherHeader = 32;
        inflateInit2(&m_stream, MAX_WBITS + eitherHeader);
    }
    ~Zlib() override { inflateEnd(&m_stream); }

    std::optional<size_t> step(std::string_view &input, std::span<char> output) override
    {
        m_stream.next_in = reinterpret_cast<const Bytef *>(input.data());
        m_stream.avail_in = uInt(input.size());
        m_stream.next_out = reinterpret_cast<Bytef *>(output.data());
        m_stream.avail_out = uInt(output.size());
        const int status = inflate(&m_stream, Z_SYNC_FLUSH);
        input.remove_prefix(input.size() - m_stream.avail_in);
        // Some servers compress each event by itself.
        if (status == Z_STREAM_END)
            inflateReset(&m_stream);
        else if (status != Z_OK && status != Z_BUF_ERROR)
            return std::nullopt;
        return output.size() - m_stream.avail_out;
    }

private:
    z_stream m_stream{};
};

class Brotli : public BodyDecoder::Codec
{
public:
    ~Brotli() override { BrotliDecoderDestroyInstance(m_state); }

    std::optional<size_t> step(std::string_view &input, std::span<char> output) override
    {
        size_t unread = input.size();
        size_t room = output.size();
        const auto *from = reinterpret_cast<const uint8_t *>(input.data());
        auto *to = reinterpret_cast<uint8_t *>(output.data());
        const BrotliDecoderResult status =
            BrotliDecoderDecompressStream(m_state, &unread, &from, &room, &to, nullptr);
        if (status == BROTLI_DECODER_RESULT_ERROR)
            return std::nullopt;
        input.remove_prefix(status == BROTLI_DECODER_RESULT_SUCCESS ? input.size() : input.size() - unread);
        return output.size() - room;
    }

private:
    BrotliDecoderState *m_state = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

class Zstandard : public BodyDecoder::Codec
{
public:
    ~Zstandard() override { ZSTD_freeDStream(m_stream); }

    std::optional<size_t> step(std::string_view &input, std::span<char> output) override
    {
        ZSTD_inBuffer from{input.data(), input.size(), 0};
        ZSTD_outBuffer to{output.data(), output.size(), 0};
        if (ZSTD_isError(ZSTD_decompressStream(m_stream, &to, &from)) != 0)
            return std::nullopt;
        input.remove_prefix(from.pos);
        return to.pos;
    }

private:
    ZSTD_DStream *m_stream = ZSTD_createDStream();
};

std::unique_ptr<BodyDecoder::Codec> codecFor(std::string_view encoding)
{
    if (encoding.empty() || encoding == "identity" || encoding == "none")
        return std::make_unique<Identity>();
    if (encoding == "gzip" || encoding == "x-gzip" || encoding == "deflate")
        return std::make_unique<Zlib>();
    if (encoding == "br")
        return std::make_unique<Brotli>();
    if (encoding == "zstd")
        return std::make_unique<Zstandard>();
    return nullptr;
}

} // namespace

BodyDecoder::BodyDecoder(std::string_view contentEncoding, size_t maxMebibytes)
    : m_encoding(toLowerAscii(trimmed(contentEncoding)))
    , m_codec(codecFor(m_encoding))
    , m_maxMebibytes(maxMebibytes)
{
}

BodyDecoder::~BodyDecoder() = default;

Result<> BodyDecoder::feed(std::string_view bytes, const Handler &handle)
{
    if (!m_codec)
        return Error{"is in the unknown encoding " + inQuotes(toValidUtf8(m_encoding))};
    std::array<char, blockBytes> block;
    for (bool hasMore = !bytes.empty(); hasMore;) {
        const std::optional<size_t> count = m_codec->step(bytes, block);
        if (!count)
            return Error{"is not valid " + m_encoding};
        m_decodedBytes += *count;
        if (m_decodedBytes > m_maxMebibytes << 20)
            return Error{"is larger than " + std::to_string(m_maxMebibytes) + " MiB"};
        if (*count > 0)
            handle({block.data(), *count});
        hasMore = !bytes.empty() || *count == block.size();
    }
    return {};
}

} // namespace sightglass
