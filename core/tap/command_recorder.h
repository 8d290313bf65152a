#pragma once

#include "core/links/masking.h"
#include "core/links/process_request.h"
#include "core/platform/pass_through.h"

#include <functional>

namespace sightglass {

/// Tells what passes between another app and a program as the entries that a ProcessLink would make.
class CommandRecorder
{
public:
    using Handler = std::function<void(const Entry &)>;

    /// Reports the start of the program.
    CommandRecorder(ProcessRequest request, Handler handle);

    void take(StandardStream stream, std::string_view bytes);
    void finish(const Result<ProgramEnd> &end);

private:
    void reportInput(const std::string &text);
    void reportEnd(Entry::End end);
    void report(int64_t link, Entry::Content content);

    ProcessRequest m_request;
    Handler m_handle;
    std::shared_ptr<KnownSecrets> m_secrets = std::make_shared<KnownSecrets>();
    Masker m_masker{m_secrets};
    Masker m_errorMasker{m_secrets};
    std::string m_unfinishedLine; ///< Input waits for its line to end, so that no secret is cut in two.
    size_t m_byteCount = 0;
    bool m_hasEnded = false;
};

} // namespace sightglass
