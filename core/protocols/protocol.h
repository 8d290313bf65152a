#pragma once

#include "core/clients/capabilities.h"
#include "core/transformers/transformer.h"

namespace sightglass {

class Client;
struct Connection;
struct ServerDiscovery;
struct Setting;

/// An agent that people are likely to have installed.
struct KnownCommand {
    std::string_view name;
    std::string_view line; ///< As parseCommand() reads it.
};

/// What a request for a run shows of the connection that made it.
struct RunSetup {
    std::string agent;
    Json settings; ///< As Connection::settings.
    std::string unsupported; ///< The name of a member that it has, and that our client cannot send.
};

/// All that general code knows of a protocol. A function is null where the protocol has no such thing.
struct Protocol {
    std::string_view id;
    std::string_view title; ///< As people write it, such as "AG-UI".
    Capabilities capabilities;
    std::vector<const Setting *> settings;

    std::unique_ptr<Transformer> (*makeTransformer)(Checker &checker) = nullptr;
    /// What a masked export must keep, besides the words of AG-UI.
    const Vocabulary &vocabulary = eventVocabulary;
    /// The whole conversations that a value in a JSON file is or lists; nothing if it is only part of one.
    std::optional<std::vector<SavedConversation>> (*conversationsIn)(const Json &value) = nullptr;
    /// The end of `lines`, which are the end of a file, that shows the same whatever came before; or nothing.
    std::string_view (*lastTurnsIn)(std::string_view lines) = nullptr;
    /// The value of an extension::ModelCall, if `raw` is its framework's word about one. An AG-UI agent that
    /// is built on that framework may hand it on in a RAW event.
    Json (*modelCallInRaw)(const Json &raw) = nullptr;

    /// Absent for a request that is not this protocol's. Without it, a tap cannot follow the protocol.
    std::optional<ThreadMatch> (*matchThread)(const Entry::Request &request, const Json &body) = nullptr;
    /// Absent for a request that starts no run. A test repeats what this finds.
    std::optional<RunSetup> (*setupIn)(const Entry::Request &request, const Json &body) = nullptr;
    /// The ids that the first frame of a response gives its conversation, if later requests go by those.
    std::vector<std::string> (*threadNamesIn)(const Json &frame) = nullptr;
    Evidence (*weighHeaders)(const Headers &ofResponse) = nullptr;
    /// `name` is SSE's `event` field.
    Evidence (*weighFrame)(std::string_view name, const Json &frame) = nullptr;

    std::unique_ptr<Client> (*makeClient)() = nullptr;
    const ServerDiscovery *discovery = nullptr;
    /// Why nothing can be sent over such a connection, or nothing if it can.
    QString (*whyReadOnly)(const Connection &connection) = nullptr;
    std::vector<KnownCommand> knownCommands; ///< For Capability::StartedByCommand.

    /// For a protocol of JSON-RPC, whose logs have both directions and do not say which line is whose.
    bool (*isAgentsMethod)(std::string_view method) = nullptr;

    /// What its journals name, if not its id: a variant is another way to connect, and is read the same.
    std::string_view variantOf;

    bool has(Capability capability) const { return capabilities.testFlag(capability); }
    std::string_view journalId() const { return variantOf.empty() ? id : variantOf; }
    Protocol variant(std::string_view variantId, std::string_view variantTitle) const
    {
        Protocol copy = *this;
        copy.id = variantId;
        copy.title = variantTitle;
        copy.variantOf = id;
        return copy;
    }
};

/// For Protocol::makeClient.
template <typename T>
std::unique_ptr<Client> makeClientOf()
{
    return std::make_unique<T>();
}

/// Those of protocols.def, in its order.
const std::vector<Protocol> &protocols();
/// Null if this version does not speak it.
const Protocol *protocolNamed(std::string_view id);
/// Null unless the entry is a handover to a protocol that this version speaks.
const Protocol *protocolTakingOver(const Entry &entry);

} // namespace sightglass
