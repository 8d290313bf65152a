#pragma once

#include "core/links/credentials.h"

namespace sightglass {

/// A stand-in such as `***-1f0c93ab`, the same for the same `seed`. An agent that could guess one could have
/// its secret put into any text, so the seed must hold something that is never sent.
std::string standInFor(const QString &seed);
std::string randomStandIn();

/// The secrets of one conversation. History and state come from the journal and go back to the agent, so
/// what masking takes out of a text is put back into it on its way out.
class KnownSecrets
{
public:
    enum class Context {
        Ordinary,
        Refusal, ///< Masks words as well, since nothing in it is content.
        Counted, ///< Keeps every length, as binary framing needs.
    };
    /// The text up to a secret that is no longer known: a string in JSON that is itself the text of a string.
    struct LeadIn {
        std::string text;
        std::string standIn;
    };

    /// Returns false if that changes nothing. Of two with one stand-in, the later is the one that is put
    /// back.
    bool add(Secret secret);
    /// Whether that value already has a stand-in where it has that name.
    bool hides(const Secret &secret) const;
    /// For a value that only sounds secret.
    void spare(std::string value) { m_spared = std::move(value); }
    void setLeadIns(std::vector<LeadIn> leadIns) { m_leadIns = std::move(leadIns); }
    const std::vector<Secret> &all() const { return m_secrets; }

    /// Masks the start of `bytes` and takes it away, leaving an ending that could be the start of a secret.
    std::string takeMasked(std::string &bytes, Context context) const;
    std::string masked(std::string text, Context context = Context::Ordinary) const;
    Json masked(const Json &json) const;

    /// `json`, which is JSON text, with the secrets in place of their stand-ins. One that is no longer known
    /// is left empty.
    std::string revealed(std::string json) const;
    bool canReveal(std::string_view text) const;

private:
    /// One way in which a secret may be written.
    struct Spelling {
        std::string text;
        size_t start = 0; ///< Of the secret itself within `text`.
        size_t length = 0;
        std::string standIn;
        bool isOnlyForRefusals = false;

        std::string replacement(Context context) const;
    };

    void spell(const Secret &secret);
    std::string maskStart(std::string &bytes, Context context, bool isWhole) const;
    const Secret *behind(std::string_view tag) const;

    std::vector<Secret> m_secrets;
    std::vector<Spelling> m_spellings;
    std::vector<LeadIn> m_leadIns;
    std::string m_spared;
};

} // namespace sightglass
