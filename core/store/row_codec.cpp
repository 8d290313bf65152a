#include "core/store/row_codec.h"

#include <QtEndian>

#include <bit>

namespace sightglass {
namespace {

constexpr size_t largestCachedMedia = 64 * 1024;

/// Hands `visit` the fields of `value`. Reading and writing share this one list.
template <typename T>
void visitFields(T &value, auto &visit)
{
    using Type = std::remove_const_t<T>;
    if constexpr (std::same_as<Type, Row>)
        visit(value.id, value.kind, value.speaker, value.progress, value.text, value.messageId, value.author,
              value.step, value.subagent, value.attempt, value.delivery, value.entry, value.startedAt,
              value.endedAt);
    else if constexpr (std::same_as<Type, TextRow>)
        visit(value.standing);
    else if constexpr (std::same_as<Type, ReasoningRow>)
        visit(value.encrypted);
    else if constexpr (std::same_as<Type, ToolRow>)
        visit(value.callId, value.name, value.result, value.repaired, value.agent, value.facts);
    else if constexpr (std::same_as<Type, CallFacts>)
        visit(value.title, value.kind, value.places, value.changes, value.output);
    else if constexpr (std::same_as<Type, FileRow>)
        visit(value.changes);
    else if constexpr (std::same_as<Type, StepRow>)
        visit(value.stepId, value.summary, value.waiting);
    else if constexpr (std::same_as<Type, SubagentRow>)
        visit(value.name, value.result);
    else if constexpr (std::same_as<Type, ActivityRow>)
        visit(value.type, value.content);
    else if constexpr (std::same_as<Type, ApprovalRow>)
        visit(value.question, value.verdict);
    else if constexpr (std::same_as<Type, ErrorRow>)
        visit(value.code, value.details, value.canRetry, value.canReload);
    else if constexpr (std::same_as<Type, MediaRow>)
        visit(value.mimeType, value.base64, value.location);
    else if constexpr (std::same_as<Type, NoticeRow>)
        visit(value.canContinue, value.canReload);
    else if constexpr (std::same_as<Type, CheckpointRow>)
        visit(value.checkpointId);
    else if constexpr (std::same_as<Type, Delivery>)
        visit(value.state, value.recipient);
    else if constexpr (std::same_as<Type, SurfaceRow>)
        visit(value.surfaceId, value.definition, value.data, value.editCount);
    else if constexpr (std::same_as<Type, Attempt>)
        visit(value.number, value.count, value.run);
    else if constexpr (std::same_as<Type, Question>)
        visit(value.kind, value.id, value.prompt, value.actions, value.details, value.canApprove,
              value.canReject, value.expiresAt, value.interrupt, value.isOptional);
    else if constexpr (std::same_as<Type, Question::Action>)
        visit(value.name, value.arguments, value.description, value.facts);
    else
        static_assert(std::is_empty_v<Type>, "List the fields of this type above, and raise rowFormat.");
}

template <typename T>
concept Whole = std::integral<T> || std::is_enum_v<T>;

class Encoder
{
public:
    void operator()(const auto &...fields) { (write(fields), ...); }
    std::string take() { return std::move(m_bytes); }

private:
    template <typename T>
    void write(const T &value)
    {
        if constexpr (Whole<T>) {
            const quint64 stored = qToLittleEndian(quint64(value));
            m_bytes.append(reinterpret_cast<const char *>(&stored), sizeof stored);
        } else {
            visitFields(value, *this);
        }
    }
    void write(double number) { write(std::bit_cast<quint64>(number)); }
    void write(const std::string &text)
    {
        write(text.size());
        m_bytes += text;
    }
    void write(const PagedText &text)
    {
        write(text.size());
        // Left to grow by itself, the string would at one point hold a huge text twice over.
        if (text.size() > m_bytes.capacity())
            m_bytes.reserve(m_bytes.size() + text.size() + text.size() / 8);
        text.forEachPiece([this](std::string_view piece) { return m_bytes += piece, true; });
    }
    void write(const Json &json) { write(json.exists() ? json.serialize() : std::string()); }
    void write(const MediaRow &media)
    {
        const MediaRow withoutContent{.mimeType = media.mimeType, .location = media.location};
        visitFields(media.base64.size() > largestCachedMedia ? withoutContent : media, *this);
    }
    void write(const Row::Kind &kind)
    {
        write(kind.index());
        kind.visit(*this);
    }
    template <typename T>
    void write(const Rare<T> &value)
    {
        write(*value);
    }
    template <typename T>
    void write(const std::optional<T> &value)
    {
        write(value.has_value());
        if (value)
            write(*value);
    }
    template <typename T>
    void write(const std::vector<T> &items)
    {
        write(items.size());
        for (const T &item : items)
            write(item);
    }

    std::string m_bytes;
};

class Decoder
{
public:
    explicit Decoder(std::string_view bytes)
        : m_bytes(bytes)
    {
    }

    void operator()(auto &...fields) { (read(fields), ...); }
    bool hasMore() const { return m_isSound && !m_bytes.empty(); }
    bool isSound() const { return m_isSound; }

private:
    std::string_view take(size_t size)
    {
        m_isSound = m_isSound && size <= m_bytes.size();
        const std::string_view taken = m_bytes.substr(0, m_isSound ? size : 0);
        m_bytes.remove_prefix(taken.size());
        return taken;
    }
    quint64 takeWhole()
    {
        const std::string_view bytes = take(sizeof(quint64));
        return m_isSound ? qFromLittleEndian<quint64>(bytes.data()) : 0;
    }

    template <typename T>
    void read(T &value)
    {
        if constexpr (Whole<T>)
            value = T(takeWhole());
        else
            visitFields(value, *this);
    }
    void read(double &number) { number = std::bit_cast<double>(takeWhole()); }
    void read(std::string &text) { text = take(takeWhole()); }
    void read(PagedText &text) { text = take(takeWhole()); }
    void read(Json &json)
    {
        const std::string_view text = take(takeWhole());
        json = text.empty() ? Json() : Json::parseOrAbsent(text);
    }
    template <typename... Kinds>
    void read(SharedVariant<Kinds...> &kind)
    {
        const quint64 wanted = takeWhole();
        quint64 index = 0;
        m_isSound = m_isSound && wanted < sizeof...(Kinds);
        ((index++ == wanted ? read((kind = Kinds()).template edit<Kinds>()) : void()), ...);
    }
    template <typename T>
    void read(Rare<T> &rare)
    {
        T value;
        read(value);
        rare = std::move(value);
    }
    template <typename T>
    void read(std::optional<T> &value)
    {
        if (takeWhole() != 0)
            read(value.emplace());
    }
    template <typename T>
    void read(std::vector<T> &items)
    {
        for (quint64 count = takeWhole(); count > 0 && m_isSound; --count)
            read(items.emplace_back());
    }

    std::string_view m_bytes;
    bool m_isSound = true;
};

} // namespace

std::string encodeRows(std::span<const Row> rows)
{
    Encoder encode;
    for (const Row &row : rows)
        encode(row);
    return encode.take();
}

std::optional<std::vector<Row>> decodeRows(std::string_view bytes)
{
    std::vector<Row> rows;
    Decoder decode(bytes);
    while (decode.hasMore())
        decode(rows.emplace_back());
    return decode.isSound() ? std::optional(std::move(rows)) : std::nullopt;
}

} // namespace sightglass
