#include "core/protocols/langgraph/vocabulary.h"

#include <array>

namespace sightglass::langgraph {
namespace {

constexpr std::string_view words =
    "$writes __end__ __metadata__ __overwrite__ __remove_all__ __start__ action additional_kwargs ai "
    "aimessage AIMessageChunk applied_through_seq args block-delta busy cache_read cancel chat checkpoint "
    "checkpoint_id checkpoints chunk chunk_position commands complete completed config configurable "
    "constructor content-block-delta content-block-finish content-block-start created_at custom_tool_call "
    "debug emit-messages emit-tool-calls encrypted_content end events extras feedback fields finish_reason "
    "function_call generic goto history human HumanMessage HumanMessageChunk image_url index "
    "input.answered input.requested input.respond input_json_delta input_text input_token_details "
    "interrupted invalid_tool_call kwargs langgraph langgraph.custom langgraph_checkpoint_ns last lg_name "
    "lifecycle ls_model_name manually_emit_intermediate_state manually_emit_message manually_emit_state "
    "manually_emit_tool_call message-error message-finish message-start meta method model_name namespace "
    "node non_standard nostream ns on_chain_end on_chain_start on_chain_stream on_chat_model_end "
    "on_chat_model_start on_chat_model_stream on_custom_event on_interrupt on_llm_end on_llm_start "
    "on_llm_stream "
    "on_tool_end on_tool_error on_tool_start output output_text output_token_details params "
    "parent_checkpoint parent_config parent_id partial pending predict_state reasoning-delta "
    "reasoning_content redacted_thinking refusal RemoveMessage response response_metadata responses "
    "rollback run.start runs seq signature signature_delta started step stop_reason stream SystemMessage "
    "assistant_id repr source loop input fork checkpoint_ns updated_at writes readsHistory createdAt "
    "parentConfig "
    "CancelledError tags task task_result tasks text-delta "
    "text_delta thinking thinking_delta threads timeout "
    "tool-call-delta tool-error tool-finished tool_call tool_call_chunks tool_use ToolMessage "
    "ToolMessageChunk update updates usage_metadata UserInterrupt UserRollback values "
    "cache_creation cached_tokens flex_cache_read flex_reasoning model_id priority_cache_read "
    "priority_reasoning token_usage";

constexpr auto phrases =
    std::to_array<std::string_view>({"copilotkit_", "graph:step:", "langsmith:nostream"});

/// Some frames are the graph's state itself, so a name at the top proves nothing.
bool isMeasure(const Json &frame, std::string_view path)
{
    const Json &first = frame.isArray() ? frame.at(0) : frame;
    if (matchesAny(path, {"seq", "params/timestamp", "params/data/index", "params/data/usage/*",
                          "params/data/metadata/cost"}))
        return frame["type"].is("event")
            && (frame["method"].is("messages") || !path.starts_with("params/data/"));
    if (matchesAny(path, {"createdat", "updatedat", "metadata/step"}))
        return first["run_id"].isString() || first["checkpoint"].isObject() || first["next"].isArray();
    if (path == "since")
        return frame["channels"].isArray();
    if (path == "content/index")
        return frame.isArray();
    return matchesAny(path,
                      {"meta/appliedthroughseq", "*toolcallchunks/index", "*messages/content/index",
                       "*chunk/content/index", "*usagemetadata/inputtokens", "*usagemetadata/outputtokens",
                       "*usagemetadata/totaltokens", "*responsemetadata/cost", "*responsemetadata/usage/cost",
                       "*responsemetadata/tokenusage/cost"})
        || matchesAny(path.substr(0, path.rfind('/')), {"*inputtokendetails", "*outputtokendetails"});
}

std::optional<Vocabulary::StreamPart> streamPartOf(std::string_view frameName, const Json &object)
{
    using Part = Vocabulary::StreamPart;
    if (const Json &data = object["data"]; object["namespace"].isArray() && !data["type"].exists()) {
        const Json &event = data.isArray() ? data.at(0) : data;
        if (!event["event"].string().starts_with("content-block-"))
            return std::nullopt;
        return Part{object["namespace"].serialize() + event["run_id"].string() + event["index"].toText(),
                    !event["event"].is("content-block-finish")};
    }
    // A chunk's id changes within one call here.
    if (object["event"].is("on_chat_model_stream"))
        return Part{object["run_id"].string()};
    const bool isChunk = frameName.starts_with("messages") && !frameName.starts_with("messages/complete");
    if (isChunk && object["id"].isString() && object["content"].exists())
        return Part{object["id"].string()};
    return std::nullopt;
}

} // namespace

constexpr Vocabulary vocabulary{
    .words = words, .phrases = phrases, .isMeasure = isMeasure, .streamPartOf = streamPartOf};

} // namespace sightglass::langgraph
