#pragma once

#include "core/debugger/text_mask.h"

namespace sightglass {

/// Masks the frames of one journal: every key and value but those that the protocol needs.
///
/// It is given each frame twice, in the same order. The first time it only learns the texts that come in
/// pieces. These are masked whole and cut again, so that they join up to what a snapshot says.
class ContentMask
{
public:
    explicit ContentMask(const Vocabulary &protocol);

    /// The frames have all been seen once, and what is returned from now on is masked. Before, it is empty.
    void beginMasking();

    /// JSON stays JSON, and anything else is masked as text. `frameName` is SSE's `event` field.
    std::string document(std::string_view text, std::string_view frameName = {}, int wrappings = 0);
    Json frame(const Json &json, std::string_view frameName = {});
    std::string name(std::string_view text);
    std::string header(std::string_view name, std::string_view value);

private:
    struct Place {
        const Json &frame;
        std::string_view frameName;
        std::string path;
        std::string stream; ///< Empty outside an object that holds pieces.
        TextMask::Use use = TextMask::Use::Content;
        bool mayBePiece = false;
    };
    struct Piece {
        size_t text = 0;
        size_t begin = 0;
        size_t end = 0;
    };
    struct Text {
        std::string original;
        std::optional<std::string> masked;
    };

    Json mask(const Json &value, const Place &place);
    Json maskObject(const Json &object, const Place &place);
    Json maskEncoded(const std::string &base64);
    std::string streamIn(const Json &object, const Place &place);
    void notePiece(const std::string &stream, const std::string &piece);
    std::string nextPiece();
    void noteInsertion(const Json &operation);

    const Vocabulary &m_protocol;
    std::optional<TextMask> m_mask;
    size_t m_listLength;
    std::string m_lastStream;
    StringMap<size_t> m_endCounts; ///< By stream.
    StringMap<size_t> m_textOf; ///< By stream.
    std::vector<Text> m_texts;
    std::vector<Piece> m_pieces;
    size_t m_nextPiece = 0;
};

} // namespace sightglass
