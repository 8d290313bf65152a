#include "core/surfaces/text_splitter.h"

#include "core/json/text.h"
#include "core/surfaces/envelope.h"

#include <utility>

namespace sightglass::a2ui {
namespace {

constexpr std::string_view prefix = "---a2ui_JSON---";
constexpr std::string_view openingTag = "<a2ui-json>";
constexpr std::string_view closingTag = "</a2ui-json>";
constexpr std::string_view space = " \t\r\n";
constexpr size_t none = std::string_view::npos;

/// Where the tag begins, or an end of `text` that could become it; otherwise the size of `text`.
size_t startOfTag(std::string_view text, std::string_view tag)
{
    for (size_t at = text.find('<'); at != none; at = text.find('<', at + 1)) {
        if (tag.starts_with(text.substr(at, tag.size())))
            return at;
    }
    return text.size();
}

/// Where the JSON should begin, past any opening of a code fence; `none` while that cannot be told.
size_t startOfContent(std::string_view text)
{
    const size_t first = text.find_first_not_of(space);
    if (first == none || text[first] != '`')
        return first;
    const size_t afterFence = text.find_first_not_of('`', first);
    if (afterFence != none && afterFence - first < 3)
        return first;
    return text.find_first_not_of("jsonlJSONL \t\r\n", afterFence);
}

void readLines(std::string_view text, std::vector<Json> &envelopes)
{
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (trimmed(line).empty() || trimmed(line).starts_with("```"))
            continue;
        const Json json = Json::parseOrAbsent(line);
        for (Json &each : envelopesIn(json).value_or(std::vector{json.exists() ? json : Json(line)}))
            envelopes.push_back(std::move(each));
    }
}

} // namespace

TextBlock::TextBlock(Form form, size_t proseBefore)
    : m_form(form)
    , m_proseBefore(proseBefore)
{
}

void TextBlock::append(std::string_view text)
{
    size_t searched = m_text.size();
    appendText(m_text, text);
    // Each line gets a scanner of its own, so that a broken one costs only itself.
    while (true) {
        const size_t end = m_form == Form::Lines ? m_text.find('\n', searched) : none;
        const size_t known = m_scanner.found().size();
        m_scanner.scan(std::string_view(m_text).substr(0, end).substr(m_scanStart));
        m_envelopes.insert(m_envelopes.end(), m_scanner.found().begin() + known, m_scanner.found().end());
        if (end == none)
            return;
        m_scanner = {};
        searched = m_scanStart = end + 1;
    }
}

void TextBlock::close(bool isCutShort)
{
    m_isClosed = true;
    const std::string text = std::exchange(m_text, {});
    m_scanner = {};
    if (isCutShort)
        return;
    const std::string_view content = std::string_view(text).substr(0, text.find_last_not_of("` \t\r\n") + 1);
    if (auto whole = envelopesIn(Json::parseOrAbsent(content))) {
        m_envelopes = std::move(*whole);
    } else if (m_form == Form::Lines || !content.starts_with('[')) {
        m_envelopes.clear();
        readLines(text, m_envelopes);
    } else {
        m_envelopes.emplace_back(content);
    }
}

bool TextSplitter::mayHoldBlocks(std::string_view text)
{
    return trimmed(text).starts_with(prefix) || text.find(openingTag) != none;
}

void TextSplitter::append(std::string_view text)
{
    appendText(m_held, text);
    for (bool hasMoved = true; hasMoved;) {
        switch (m_place) {
        case Place::Start:
            hasMoved = readStart();
            break;
        case Place::AfterBlock:
            m_held.erase(0, m_held.find_first_not_of(space));
            hasMoved = !m_held.empty();
            m_place = hasMoved ? Place::Prose : m_place;
            break;
        case Place::Prose:
            hasMoved = readProse();
            break;
        case Place::InTags:
            hasMoved = readTagged();
            break;
        case Place::InLines:
            return m_blocks.back().append(std::exchange(m_held, {}));
        }
    }
}

bool TextSplitter::passProse(std::string_view text)
{
    const bool passes =
        m_place == Place::Prose && m_held.empty() && m_prose.empty() && text.find('<') == none;
    m_proseSize += passes ? text.size() : 0;
    return passes;
}

void TextSplitter::finish(bool isCutShort)
{
    if (m_place == Place::InLines || m_place == Place::InTags)
        m_blocks.back().close(isCutShort);
    else if (!isCutShort || m_held.find("a2") == none)
        release(m_held.size());
    m_held.clear();
    m_place = m_place == Place::Start && m_proseSize == 0 ? Place::Start : Place::Prose;
}

std::string TextSplitter::takeProse()
{
    return std::exchange(m_prose, {});
}

bool TextSplitter::readStart()
{
    const size_t first = m_held.find_first_not_of(space);
    if (first == none)
        return false;
    const std::string_view start = std::string_view(m_held).substr(first, prefix.size());
    if (start == prefix) {
        m_held.erase(0, first + prefix.size());
        m_blocks.emplace_back(TextBlock::Form::Lines, 0);
        m_place = Place::InLines;
    } else if (start.starts_with(openingTag)) {
        m_place = Place::AfterBlock;
    } else if (!prefix.starts_with(start) && !openingTag.starts_with(start)) {
        m_place = Place::Prose;
    }
    return m_place != Place::Start;
}

bool TextSplitter::readProse()
{
    release(startOfTag(m_held, openingTag));
    if (!m_held.starts_with(openingTag))
        return false;
    const std::string_view rest = std::string_view(m_held).substr(openingTag.size());
    const size_t content = startOfContent(rest);
    if (content == none)
        return false;
    // An agent may also just be talking about the tag.
    if (rest[content] != '[' && rest[content] != '{' && rest[content] != '<') {
        release(openingTag.size());
        return true;
    }
    m_held.erase(0, openingTag.size() + content);
    m_blocks.emplace_back(TextBlock::Form::Tagged, m_proseSize);
    m_place = Place::InTags;
    return true;
}

bool TextSplitter::readTagged()
{
    const size_t end = startOfTag(m_held, closingTag);
    m_blocks.back().append(std::string_view(m_held).substr(0, end));
    m_held.erase(0, end);
    if (!m_held.starts_with(closingTag))
        return false;
    m_held.erase(0, closingTag.size());
    m_blocks.back().close(false);
    m_place = Place::AfterBlock;
    return true;
}

void TextSplitter::release(size_t size)
{
    appendText(m_prose, std::string_view(m_held).substr(0, size));
    m_held.erase(0, size);
    m_proseSize += size;
}

} // namespace sightglass::a2ui
