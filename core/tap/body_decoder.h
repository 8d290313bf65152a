#pragma once

#include "core/result.h"

#include <functional>
#include <memory>

namespace sightglass {

/// Undoes a body's Content-Encoding, as far as its bytes have come.
class BodyDecoder
{
public:
    using Handler = std::function<void(std::string_view)>;

    /// One library's way to decompress.
    class Codec;

    BodyDecoder(std::string_view contentEncoding, size_t maxMebibytes);
    ~BodyDecoder();
    BodyDecoder(const BodyDecoder &) = delete;
    BodyDecoder &operator=(const BodyDecoder &) = delete;

    /// Fails on an unknown encoding, on damage and past the limit, with what to say of the body: "is …".
    Result<> feed(std::string_view bytes, const Handler &handle);

private:
    std::string m_encoding;
    std::unique_ptr<Codec> m_codec;
    size_t m_maxMebibytes;
    size_t m_decodedBytes = 0;
};

} // namespace sightglass
