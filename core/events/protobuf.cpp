#include "core/events/protobuf.h"

#include "core/json/text.h"

#include <agui_wire.pb.h>
#include <google/protobuf/io/coded_stream.h>

namespace sightglass {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

Json toJson(const agui_wire::Value &value);

Json toJson(const agui_wire::Struct &object)
{
    std::vector<Json::Member> members;
    for (const auto &member : object.members())
        members.push_back({member.key(), toJson(member.value())});
    return Json::object(std::move(members));
}

Json toJson(const agui_wire::Value &value)
{
    switch (value.kind_case()) {
    case agui_wire::Value::kNumberValue:
        return value.number_value();
    case agui_wire::Value::kStringValue:
        return value.string_value();
    case agui_wire::Value::kBoolValue:
        return value.bool_value();
    case agui_wire::Value::kStructValue:
        return toJson(value.struct_value());
    case agui_wire::Value::kListValue: {
        Json list = Json::array();
        for (const agui_wire::Value &item : value.list_value().values())
            list.append(toJson(item));
        return list;
    }
    default:
        return nullptr;
    }
}

/// Walks a message by reflection, since nearly every field is its JSON member under another spelling.
class Decoder
{
public:
    Result<Json> decode(const agui_wire::Event &envelope)
    {
        const FieldDescriptor *arm = armOf(envelope);
        if (!arm) {
            const auto &unknown = agui_wire::Event::GetReflection()->GetUnknownFields(envelope);
            if (unknown.empty())
                return Error{"it is empty"};
            return Json::object({{"type", "protobuf field " + std::to_string(unknown.field(0).number())}});
        }
        Json members = read(agui_wire::Event::GetReflection()->GetMessage(envelope, arm));
        Json event = members.take("base");
        if (!event.exists())
            return Error{"it has no base event"};
        if (toLowerAscii(event["type"].string()) != arm->name())
            return Error{"its base event has another type than its envelope"};
        if (!m_fault.empty())
            return Error{m_fault};
        for (const auto &[key, value] : members.members())
            event.set(key, value);
        return event;
    }

private:
    const FieldDescriptor *armOf(const Message &message)
    {
        std::vector<const FieldDescriptor *> present;
        message.GetReflection()->ListFields(message, &present);
        if (present.size() > 1)
            m_fault = "it holds two alternatives at once";
        return present.empty() ? nullptr : present.front();
    }

    Json read(const Message &message)
    {
        if (const auto *value = dynamic_cast<const agui_wire::Value *>(&message))
            return toJson(*value);
        if (const auto *object = dynamic_cast<const agui_wire::Struct *>(&message))
            return toJson(*object);
        const auto *type = message.GetDescriptor();
        if (type == agui_wire::Part::descriptor() || type == agui_wire::Source::descriptor())
            return readUnion(message);

        Json json = Json::object();
        for (int index = 0; index < type->field_count(); ++index)
            json.set(type->field(index)->json_name(), read(message, type->field(index)));
        foldOutcome(json);
        if (type == agui_wire::Message::descriptor() || type == agui_wire::ToolCallResult::descriptor())
            foldContent(json);
        if (type == agui_wire::PatchOp::descriptor())
            json.set("op", toLowerAscii(json["op"].string()));
        for (const std::string_view optionalList : {"toolCalls", "usage", "resume"}) {
            if (json[optionalList].size() == 0)
                json.take(optionalList);
        }
        return json;
    }

    Json read(const Message &message, const FieldDescriptor *field)
    {
        const auto &reflection = *message.GetReflection();
        if (field->is_repeated()) {
            Json list = Json::array();
            for (int index = 0; index < reflection.FieldSize(message, field); ++index) {
                list.append(field->message_type()
                                ? read(reflection.GetRepeatedMessage(message, field, index))
                                : Json(reflection.GetRepeatedString(message, field, index)));
            }
            return list;
        }
        if (field->has_presence() && !reflection.HasField(message, field))
            return {};
        switch (field->cpp_type()) {
        case FieldDescriptor::CPPTYPE_MESSAGE:
            return read(reflection.GetMessage(message, field));
        case FieldDescriptor::CPPTYPE_ENUM:
            return reflection.GetEnum(message, field)->name();
        case FieldDescriptor::CPPTYPE_INT64:
            return reflection.GetInt64(message, field);
        case FieldDescriptor::CPPTYPE_BOOL:
            return reflection.GetBool(message, field);
        default:
            return reflection.GetString(message, field);
        }
    }

    Json readUnion(const Message &message)
    {
        const FieldDescriptor *arm = armOf(message);
        Json json = arm ? read(message, arm) : Json::object();
        json.insert(0, "type", arm ? arm->name() : "unknown to this version");
        return json;
    }

    static void foldOutcome(Json &event)
    {
        Json outcome = Json::object({{"type", event.take("outcome")}});
        for (const std::string_view key : {"interrupts", "pendingToolCallIds", "interruptIds"}) {
            if (const Json list = event.take(key); list.size() > 0)
                outcome.set(key, list);
        }
        if (!outcome["type"].string().empty())
            event.set("outcome", outcome);
    }

    void foldContent(Json &message)
    {
        const Json parts = message.take("contentParts");
        const Json activity = message.take("activityContent");
        if (int{message["content"].exists()} + int{parts.size() > 0} + int{activity.exists()} > 1)
            m_fault = "a message has two forms of content at once";
        const bool takesParts = message["role"].is("user") || message["toolCallId"].exists();
        if (activity.exists())
            message.set("content", activity);
        else if (takesParts && !message["content"].exists())
            message.set("content", parts);
    }

    std::string m_fault;
};

} // namespace

Result<Json> decodeProtobufEvent(std::string_view frame)
{
    // A level of JSON is three messages: a struct, its member, and the member's value.
    constexpr int maxNesting = 3 * Json::maxDepth;
    // Otherwise the library writes to standard error about each string that is not UTF-8.
    const google::protobuf::LogSilencer silencer;
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t *>(frame.data()),
                                                 static_cast<int>(frame.size()));
    input.SetRecursionLimit(maxNesting);
    agui_wire::Event envelope;
    if (!envelope.ParseFromCodedStream(&input) || !input.ConsumedEntireMessage())
        return Error{"it is not protobuf"};
    return Decoder().decode(envelope);
}

} // namespace sightglass
