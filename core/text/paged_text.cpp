#include "core/text/paged_text.h"

#include "core/json/text.h"
#include "core/text/text_page.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace sightglass {
namespace {

constexpr size_t pageSize = TextPage::fullSize;
constexpr size_t longestShortText = pageSize / 4;
constexpr size_t halfPairSize = 3;

bool startsWithSecondHalf(std::string_view text)
{
    return text.size() >= halfPairSize && text[0] == '\xED' && (text[1] & 0xF0) == 0xB0;
}

} // namespace

/// Bytes that are only ever added to, so a stretch of them stays as it is whoever else appends. It is one
/// text's own, or holds many short ones that are sealed.
class PagedText::Book
{
public:
    /// Adds `more` if the book is open and ends at `end`.
    bool appendAt(size_t end, std::string_view more)
    {
        const std::lock_guard lock(m_mutex);
        if (m_isSealed || end != size())
            return false;
        while (m_tail.size() + more.size() >= pageSize) {
            const size_t room = pageSize - m_tail.size();
            std::string full;
            full.reserve(pageSize);
            m_pages.push_back(TextPage::make(std::move(full.append(m_tail).append(more.substr(0, room)))));
            m_tail.clear();
            more.remove_prefix(room);
        }
        m_tail += more;
        return true;
    }

    bool isSealed() const
    {
        const std::lock_guard lock(m_mutex);
        return m_isSealed;
    }

    void seal()
    {
        const std::lock_guard lock(m_mutex);
        m_isSealed = true;
        m_tail.shrink_to_fit();
        if (!m_tail.empty())
            m_pages.push_back(TextPage::make(std::exchange(m_tail, {})));
    }

    /// Puts a short text behind those that this thread has sealed before it.
    static void shelve(std::string_view text, PagedText &shelved)
    {
        struct Current {
            std::shared_ptr<Book> book;
            ~Current()
            {
                if (book)
                    book->seal();
            }
        };
        thread_local Current current;
        std::shared_ptr<Book> &shelf = current.book;
        // Only this thread writes to it.
        if (!shelf || shelf->m_tail.size() + text.size() > pageSize) {
            if (shelf)
                shelf->seal();
            shelf = std::make_shared<Book>();
            shelf->m_isSealed = true;
            shelf->m_tail.reserve(pageSize);
        }
        const std::lock_guard lock(shelf->m_mutex);
        shelved.m_book = shelf;
        shelved.m_start = shelf->m_tail.size();
        shelf->m_tail += text;
    }

    /// An open book with the full pages among the first `end` bytes of this one.
    std::shared_ptr<Book> branchBefore(size_t end) const
    {
        const std::lock_guard lock(m_mutex);
        auto branch = std::make_shared<Book>();
        const size_t count = std::min(end / pageSize, m_pages.size());
        branch->m_pages.assign(m_pages.begin(), m_pages.begin() + std::ptrdiff_t(count));
        return branch;
    }

    /// Up to `most` bytes from `start`, and at least one. They last as long as `keeper` is left alone.
    std::string_view pieceAt(size_t start, size_t most, std::shared_ptr<const std::string> &keeper) const
    {
        std::unique_lock lock(m_mutex);
        if (start / pageSize >= m_pages.size()) {
            keeper = std::make_shared<const std::string>(m_tail, start % pageSize, most);
            return *keeper;
        }
        TextPage &page = *m_pages[start / pageSize];
        lock.unlock();
        keeper = page.bytes();
        return std::string_view(*keeper).substr(start % pageSize, most);
    }

    /// Of an open book.
    size_t size() const { return m_pages.size() * pageSize + m_tail.size(); }

private:
    mutable std::mutex m_mutex;
    std::vector<std::shared_ptr<TextPage>> m_pages; ///< All are full, but for the last of a sealed book.
    std::string m_tail;
    bool m_isSealed = false;
};

PagedText::PagedText(PagedText &&other) noexcept
{
    *this = std::move(other);
}

PagedText &PagedText::operator=(PagedText &&other) noexcept
{
    m_book = std::exchange(other.m_book, {});
    m_start = std::exchange(other.m_start, 0);
    m_size = std::exchange(other.m_size, 0);
    return *this;
}

PagedText PagedText::slice(size_t from, size_t count) const
{
    if (from >= m_size || count == 0)
        return {};
    PagedText part = *this;
    part.m_start += from;
    part.m_size = std::min(count, m_size - from);
    return part;
}

std::string PagedText::read(size_t from, size_t count) const
{
    const PagedText part = slice(from, count);
    std::string text;
    text.reserve(part.size());
    part.forEachPiece([&text](std::string_view piece) { return text += piece, true; });
    return text;
}

std::string PagedText::opening(size_t maxBytes) const
{
    if (m_size <= maxBytes)
        return read();
    std::string text = read(0, maxBytes + 1);
    while (maxBytes > 0 && continuesCharacter(text[maxBytes]))
        --maxBytes;
    text.resize(maxBytes);
    return text;
}

bool PagedText::forEachPiece(const std::function<bool(std::string_view)> &take) const
{
    std::shared_ptr<const std::string> keeper;
    for (size_t done = 0; done < m_size;) {
        const std::string_view piece = m_book->pieceAt(m_start + done, m_size - done, keeper);
        if (!take(piece))
            return false;
        done += piece.size();
    }
    return true;
}

bool PagedText::startsWith(const PagedText &other) const
{
    if (other.m_size > m_size)
        return false;
    size_t done = 0;
    return (m_book == other.m_book && m_start == other.m_start)
        || other.forEachPiece([&](std::string_view piece) {
               return slice(std::exchange(done, done + piece.size()), piece.size()).equals(piece);
           });
}

bool PagedText::append(std::string_view more)
{
    if (more.empty())
        return false;
    std::string seam;
    bool hasJoined = false;
    if (startsWithSecondHalf(more) && m_size >= halfPairSize) {
        seam = read(m_size - halfPairSize);
        hasJoined = appendText(seam, more);
        m_size -= halfPairSize;
        more = seam;
    }
    while (!m_book || !m_book->appendAt(m_start + m_size, more))
        moveToOwnBook();
    m_size += more.size();
    return hasJoined;
}

bool PagedText::extend(const PagedText &more)
{
    if (empty()) {
        *this = more;
    } else if (m_book == more.m_book && m_start + m_size == more.m_start && !m_book->isSealed()) {
        m_size += more.m_size;
    } else {
        return append(more.read());
    }
    return false;
}

void PagedText::seal()
{
    if (!m_book || m_book->isSealed())
        return;
    if (m_size <= longestShortText)
        *this = read();
    else
        m_book->seal();
}

void PagedText::assign(std::string_view text)
{
    if (text.size() > longestShortText) {
        append(text);
        m_book->seal();
    } else if (!text.empty()) {
        Book::shelve(text, *this);
        m_size = text.size();
    }
}

bool PagedText::equals(std::string_view other) const
{
    return other.size() == m_size && forEachPiece([&other](std::string_view piece) {
               return std::exchange(other, other.substr(piece.size())).starts_with(piece);
           });
}

/// It copies less than a page, unless the text is a slice from the middle of another.
void PagedText::moveToOwnBook()
{
    auto book = m_book && m_start == 0 ? m_book->branchBefore(m_size) : std::make_shared<Book>();
    slice(book->size()).forEachPiece([&book](std::string_view piece) {
        return book->appendAt(book->size(), piece);
    });
    m_book = std::move(book);
    m_start = 0;
}

} // namespace sightglass
