#include "core/approvals/spelling.h"

#include "core/approvals/visible_text.h"
#include "core/json/text.h"

#include <QDir>

#include <algorithm>

namespace sightglass {
namespace {

std::string percentDecoded(std::string_view text)
{
    std::string decoded;
    for (const char character : text) {
        decoded += character;
        // An escape may itself be escaped, as in %252e.
        while (decoded.size() >= 3 && decoded.end()[-3] == '%' && std::isxdigit(uchar(decoded.end()[-2]))
               && std::isxdigit(uchar(decoded.back()))) {
            const char byte = char(std::stoi(decoded.substr(decoded.size() - 2), nullptr, 16));
            decoded.replace(decoded.size() - 3, 3, 1, byte);
        }
    }
    return decoded;
}

std::string plainHost(std::string_view authority)
{
    authority.remove_prefix(authority.rfind('@') + 1);
    const size_t colon = std::min(authority.find(':', authority.rfind(']') + 1), authority.size());
    std::string_view host = authority.substr(0, colon);
    const std::string_view port = authority.substr(colon);
    if (host.ends_with('.'))
        host.remove_suffix(1);
    if (host == "127.0.0.1" || host == "[::1]" || host == "0.0.0.0")
        host = "localhost";
    return std::string(host).append(port == ":80" || port == ":443" ? "" : port);
}

} // namespace

std::string folded(std::string_view text)
{
    std::string result;
    // One at a time, since putting a long run of accents in order takes quadratic time.
    for (const char32_t character : QString::fromStdString(toValidUtf8(percentDecoded(text))).toUcs4()) {
        if (QChar::isSpace(character)) {
            result += character == '\n' || character == '\r' ? '\n' : ' ';
        } else if (character > ' ' && character < 0x7F) {
            result += char(QChar::toLower(character));
        } else if (const QString one = QString::fromUcs4(&character, 1);
                   !hasHiddenCharacters(one.toStdString())) {
            result += one.normalized(QString::NormalizationForm_KD).toCaseFolded().toStdString();
        }
    }
    return result;
}

std::string plainLocation(std::string_view location)
{
    std::string path(location);
    std::ranges::replace(path, '\\', '/');
    const size_t scheme = path.find("://");
    const bool hasScheme = scheme != std::string::npos && path.find('/') > scheme;
    path.erase(0, hasScheme ? scheme + 3 : 0);
    const std::string_view start = std::string_view(path).substr(0, path.find_first_of("/?#"));
    const bool isHost = hasScheme || (!start.starts_with('.') && start.find('@') == std::string_view::npos);
    const std::string host = isHost ? plainHost(start) : "";
    path.replace(0, isHost ? start.size() : 0, hasScheme ? "" : host);
    if (path.find('/') != std::string::npos)
        path = QDir::cleanPath(QString::fromStdString(path)).toStdString();
    // No step leads above the root.
    size_t above = 0;
    while (path.compare(above, 4, "/../") == 0)
        above += 3;
    path.erase(0, above);
    return hasScheme ? host + (path == "/" && !host.empty() ? "" : path) : path;
}

} // namespace sightglass
