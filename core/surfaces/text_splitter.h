#pragma once

#include "core/surfaces/envelope_scanner.h"

namespace sightglass::a2ui {

/// Envelopes in a message's text: all that follows the prefix, or what stands between two tags.
class TextBlock
{
public:
    enum class Form { Lines, Tagged };

    TextBlock(Form form, size_t proseBefore);

    void append(std::string_view text);
    /// A block that was cut short keeps what it has found; another is read again as a whole.
    void close(bool isCutShort);

    Form form() const { return m_form; }
    /// How many bytes of the message's prose precede it.
    size_t proseBefore() const { return m_proseBefore; }
    bool isClosed() const { return m_isClosed; }
    /// Only ever grows until the block is closed. Text that is not JSON then stands in it as a string.
    const std::vector<Json> &envelopes() const { return m_envelopes; }

private:
    Form m_form;
    size_t m_proseBefore;
    std::string m_text;
    size_t m_scanStart = 0;
    EnvelopeScanner m_scanner;
    std::vector<Json> m_envelopes;
    bool m_isClosed = false;
};

/// Parts an assistant's text into prose and blocks as it arrives. Whatever could still become the prefix
/// or a tag is held back, so none of either is ever prose.
class TextSplitter
{
public:
    /// A quick test of a whole text.
    static bool mayHoldBlocks(std::string_view text);

    void append(std::string_view text);
    /// Takes the text only if it is all prose and none waits before it. It is then not kept for takeProse().
    bool passProse(std::string_view text);
    void finish(bool isCutShort);

    /// The prose that has been found since the last call.
    std::string takeProse();
    size_t proseSize() const { return m_proseSize; }
    const std::vector<TextBlock> &blocks() const { return m_blocks; }

private:
    enum class Place { Start, Prose, AfterBlock, InLines, InTags };

    // Each consumes what it can of the held text, and returns whether the place has changed.
    bool readStart();
    bool readProse();
    bool readTagged();
    void release(size_t size);

    Place m_place = Place::Start;
    std::string m_held;
    std::string m_prose;
    size_t m_proseSize = 0;
    std::vector<TextBlock> m_blocks;
};

} // namespace sightglass::a2ui
