#include "core/debugger/content_mask.h"

#include "core/approvals/vocabulary.h"
#include "core/journal/base64.h"
#include "core/json/text.h"
#include "core/surfaces/vocabulary.h"

#include <QByteArray>

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

using Use = TextMask::Use;

/// Lists inside text are not measured, and are taken to be no longer than this.
constexpr size_t usualListLength = 100;

constexpr auto httpPhrases = std::to_array<std::string_view>({"data:", ";base64,"});
constexpr Vocabulary httpVocabulary{.words = "GET POST PUT PATCH DELETE accept content-type last-event-id "
                                             "retry-after charset utf-8 application json "
                                             "jsonl x-ndjson text event-stream html plain image audio video",
                                    .phrases = httpPhrases};

bool isNumberOrTime(std::string_view text)
{
    return text.find_first_not_of("0123456789.:+- TZ") == std::string_view::npos;
}

} // namespace

ContentMask::ContentMask(const Vocabulary &protocol)
    : m_protocol(protocol)
    , m_listLength(usualListLength)
{
}

void ContentMask::beginMasking()
{
    const Vocabulary approvals{.words = approvalWords};
    const Vocabulary surfaces{.words = a2ui::words, .phrases = a2ui::phrases};
    m_mask.emplace(std::array{&m_protocol, &eventVocabulary, &approvals, &surfaces, &httpVocabulary},
                   m_listLength);
}

std::string ContentMask::document(std::string_view text, std::string_view frameName, int wrappings)
{
    constexpr std::string_view field = "data: ";
    constexpr int mostWrappings = 4;
    Json json = Json::parseOrAbsent(text);
    const bool isMisencoded = !json.exists() && !isValidUtf8(text);
    if (isMisencoded)
        json = Json::parseOrAbsent(toValidUtf8(text));
    // Some frameworks quote or frame what is a frame already.
    if (wrappings < mostWrappings && json.isString())
        return Json(document(json.string(), frameName, wrappings + 1)).serialize();
    if (wrappings < mostWrappings && text.starts_with(field) && Json::parse(text.substr(field.size())))
        return "data: " + document(text.substr(field.size()), frameName, wrappings + 1) + "\n\n";
    if (!json.exists())
        return m_mask ? m_mask->value(text, Use::Content) : "";
    std::string masked = frame(json, frameName).serialize();
    // A bad byte is a problem of its own, and any letter of a pseudonym can carry one.
    if (const size_t letter = isMisencoded ? masked.rfind("xx") : masked.npos; letter != masked.npos)
        masked[letter] = '\xFF';
    return masked;
}

Json ContentMask::frame(const Json &json, std::string_view frameName)
{
    return mask(json, {json, frameName});
}

std::string ContentMask::name(std::string_view text)
{
    return m_mask ? m_mask->value(text) : "";
}

std::string ContentMask::header(std::string_view name, std::string_view value)
{
    const bool stays = isNumberOrTime(value) && m_protocol.isMeasure({}, "header/" + spellingOf(name));
    return !m_mask ? "" : stays ? std::string(value) : m_mask->value(value, m_mask->useUnder(name));
}

Json ContentMask::mask(const Json &value, const Place &place)
{
    if (value.isObject())
        return maskObject(value, place);
    if (value.isArray()) {
        if (!m_mask)
            m_listLength = std::max(m_listLength, value.size() + 1);
        Json items = Json::array();
        for (const Json &item : value.items())
            items.append(mask(item, place));
        return items;
    }
    if (value.isString() && place.mayBePiece && !place.stream.empty()) {
        if (m_mask)
            return nextPiece();
        notePiece(place.stream + '/' + place.path, value.string());
    }
    if (!m_mask)
        return nullptr;
    const bool isSaid = value.isString() || value.isNumber();
    if (!isSaid || (isNumberOrTime(value.string()) && m_protocol.isMeasure(place.frame, place.path)))
        return value;
    return value.isString() ? Json(m_mask->value(value.string(), place.use))
                            : Json::number(m_mask->number(value.digits()));
}

Json ContentMask::maskObject(const Json &object, const Place &place)
{
    if (!m_mask)
        noteInsertion(object);
    Place inner{place.frame, place.frameName, {}, streamIn(object, place)};
    // A surface's modal names its child under "content".
    const bool isComponent = object["component"].exists() || object["entryPointChild"].exists();
    std::vector<Json::Member> members;
    for (const auto &[key, value] : object.members()) {
        inner.path = (place.path.empty() ? "" : place.path + '/') + spellingOf(key);
        const bool holdsText = holdsSpeech(key) || key == m_protocol.pieceKey;
        inner.mayBePiece = holdsText || key == "args";
        const bool isSpeech = holdsText && !(isComponent && key == "content");
        inner.use = m_mask && !isSpeech ? m_mask->useUnder(key) : Use::Content;
        const bool isEncoded =
            value.isString() && m_protocol.holdsBase64Text && m_protocol.holdsBase64Text(object, key);
        members.push_back(
            {m_mask ? m_mask->key(key) : "", isEncoded ? maskEncoded(value.string()) : mask(value, inner)});
    }
    return m_mask ? Json::object(std::move(members)) : nullptr;
}

Json ContentMask::maskEncoded(const std::string &base64)
{
    if (!m_mask)
        return nullptr;
    const QByteArray text =
        QByteArray::fromBase64(QByteArray::fromStdString(base64).replace('-', '+').replace('_', '/'));
    return toBase64(m_mask->value(text.toStdString(), Use::Content));
}

std::string ContentMask::streamIn(const Json &object, const Place &place)
{
    const auto part =
        m_protocol.streamPartOf ? m_protocol.streamPartOf(place.frameName, object) : std::nullopt;
    // The blocks of one message are texts apart, as are its thoughts.
    if (!part && !place.stream.empty())
        return place.stream + object["index"].toText() + (object["thought"].isTrue() ? "t" : "");
    if (!part)
        return {};
    if (!part->stream.empty())
        m_lastStream = part->stream;
    size_t &endCount = m_endCounts[m_lastStream];
    if (part->holdsPieces)
        return m_lastStream + '#' + std::to_string(endCount) + '/';
    ++endCount;
    return {};
}

void ContentMask::notePiece(const std::string &stream, const std::string &piece)
{
    const auto [entry, isNew] = m_textOf.try_emplace(stream, m_texts.size());
    if (isNew)
        m_texts.emplace_back();
    std::string &text = m_texts[entry->second].original;
    // Some producers send all that there is so far each time.
    if (piece.starts_with(text))
        text.clear();
    const size_t begin = text.size();
    appendText(text, piece);
    m_pieces.push_back({entry->second, begin, text.size()});
}

std::string ContentMask::nextPiece()
{
    const Piece &piece = m_pieces.at(m_nextPiece++);
    Text &text = m_texts[piece.text];
    if (!text.masked)
        text.masked = m_mask->value(text.original, Use::Content);
    // The two differ in length only by escapes and the like.
    const auto scaled = [&](size_t at) {
        return at * text.masked->size() / std::max<size_t>(text.original.size(), 1);
    };
    return text.masked->substr(scaled(piece.begin), scaled(piece.end) - scaled(piece.begin));
}

/// A patch can make a list longer than any that is sent whole.
void ContentMask::noteInsertion(const Json &operation)
{
    const Json &name = operation["op"];
    const std::string_view path = operation["path"].string();
    const std::string_view last = path.substr(path.rfind('/') + 1);
    const bool isPosition = isAllDigits(last) && Json::number(last).toDouble() < double(m_listLength);
    if ((name.is("add") || name.is("copy") || name.is("move")) && (last == "-" || isPosition))
        ++m_listLength;
}

} // namespace sightglass
