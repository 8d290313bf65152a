#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace sightglass {

/// A string that is written once and seldom read, as the text of a conversation is. Copies and slices share
/// its bytes, even while it grows, and each may belong to another thread. The bytes lie in TextPages.
class PagedText
{
public:
    static constexpr size_t npos = std::string::npos;

    PagedText() = default;
    /// Makes it sealed.
    template <std::convertible_to<std::string_view> String>
    PagedText(const String &text)
    {
        assign(text);
    }
    PagedText(const PagedText &) = default;
    PagedText &operator=(const PagedText &) = default;
    PagedText(PagedText &&other) noexcept;
    PagedText &operator=(PagedText &&other) noexcept;
    ~PagedText() = default;

    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    // These cut between bytes, and take what there is of a range that goes past the end.
    PagedText slice(size_t from, size_t count = npos) const;
    std::string read(size_t from = 0, size_t count = npos) const;
    /// At most `maxBytes` from the start, cut between characters.
    std::string opening(size_t maxBytes) const;
    /// Gives `take` all of it in order, a page at most at a time, for as long as that returns true. Returns
    /// whether it always did.
    bool forEachPiece(const std::function<bool(std::string_view)> &take) const;
    bool startsWith(const PagedText &other) const;

    /// As appendText(): returns whether it has joined a surrogate pair, and so rewritten three bytes.
    bool append(std::string_view more);
    /// The same. It copies nothing if `more` is the slice that follows this one.
    bool extend(const PagedText &more);
    /// For a text that has stopped growing: it gives up its spare room, and shares a page if it is short.
    void seal();

    bool operator==(const PagedText &other) const { return m_size == other.m_size && startsWith(other); }
    template <std::convertible_to<std::string_view> String>
    bool operator==(const String &other) const
    {
        return equals(other);
    }

private:
    class Book;

    void assign(std::string_view text);
    bool equals(std::string_view other) const;
    void moveToOwnBook();

    std::shared_ptr<Book> m_book; ///< Null if it is empty.
    size_t m_start = 0;
    size_t m_size = 0;
};

} // namespace sightglass
