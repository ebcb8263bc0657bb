import pytest

from styling.assistant.client import CallError, Failure, Prompt, complete
from tests.servers import Answer
from tests.styling.assistant.stand_in import PATH, fail, say

PROMPT = Prompt(instructions="Greet.", data={"name": "Ada"}, shape={"text": {"type": "string"}})
HELLO = '{"text": "Hello"}'


def find_failure():
    with pytest.raises(CallError) as caught:
        complete(PROMPT)
    return caught.value.failure


@pytest.mark.parametrize("path", ["/v1", "/v1/", PATH])
def test_a_request_has_the_key_and_only_fields_that_every_server_knows(model, settings, path):
    settings.LLM_URL = model.server.url + path
    model.answer(say(HELLO))
    assert complete(PROMPT) == {"text": "Hello"}
    (sent,) = model.requests
    assert set(sent) == {"model", "messages", "max_tokens", "response_format"}
    assert sent["response_format"]["json_schema"]["schema"]["required"] == ["text"]
    assert model.server.received[0].headers["Authorization"] == "Bearer sesame"


@pytest.mark.parametrize(
    "answer",
    [
        say(f"```json\n{HELLO}\n```"),
        say(f"Here you are: {HELLO} Enjoy!"),
        say(f'<think>Perhaps {{"text": "Bye"}}</think>\n{HELLO}'),
        say(HELLO, reasoning='{"text": "Bye"}', ending=None),
        say([{"type": "text", "text": HELLO}]),
    ],
)
def test_the_object_is_found_whatever_surrounds_it(model, answer):
    model.answer(answer)
    assert complete(PROMPT) == {"text": "Hello"}


GEMINI = [
    (fail(400, "API key not valid.", in_list=True), Failure.KEY),
    (fail(400, 'Unknown name "seed": Cannot find field.', in_list=True), Failure.REFUSED),
    (fail(429, "Resource has been exhausted (e.g. check quota).", in_list=True), Failure.BUSY),
    (
        Answer({"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        Failure.FILTERED,
    ),
    (say(None, ending="length"), Failure.CUT_SHORT),
]
OLLAMA = [
    (fail(404, 'model "small" not found, try pulling it first', code=None), Failure.UNKNOWN_MODEL),
    (Answer({"error": "the model failed to load"}, status=500), Failure.BROKEN),
]
LLAMA_CPP = [
    (fail(401, "Invalid API Key", type="authentication_error"), Failure.KEY),
    (fail(503, "Loading model", type="unavailable_error"), Failure.BUSY),
    (fail(400, "request (10031 tokens) exceeds the available context size"), Failure.TOO_LONG),
]
ANY_SERVER = [
    (fail(200, "Upstream failed"), Failure.BROKEN),
    (say(None, refusal="No."), Failure.FILTERED),
    (Answer("<h1>Bad gateway</h1>", status=502), Failure.BROKEN),
    (Answer("<h1>Welcome</h1>"), Failure.GARBLED),
    (Answer({"choices": []}), Failure.GARBLED),
    (Answer(b"\xff\xfe"), Failure.GARBLED),
    (Answer("[" * 100_000), Failure.GARBLED),
    (say({"text": "a" * 300_000}), Failure.GARBLED),
    (Answer("nonsense", raw=True), Failure.GARBLED),
]


@pytest.mark.parametrize(("answer", "failure"), [*GEMINI, *OLLAMA, *LLAMA_CPP, *ANY_SERVER])
def test_each_error_is_named_and_not_tried_again(model, answer, failure):
    model.answer(answer)
    assert (find_failure(), len(model.requests)) == (failure, 1)


def test_a_server_that_takes_no_schema_is_asked_without_one(model):
    refusal = fail(400, "response_format is not supported")
    model.answer(lambda received: refusal if b"response_format" in received.body else say(HELLO))
    assert complete(PROMPT) == {"text": "Hello"}


def test_the_time_limit_holds_against_an_answer_that_drips(model, settings):
    settings.LLM_SECONDS = 0.2
    model.answer(Answer(" " * 10_000, drips=True))
    assert find_failure() == Failure.TOO_SLOW


def test_a_server_that_is_down_is_unreachable(settings):
    settings.LLM_URL = "http://127.0.0.1:1"
    assert find_failure() == Failure.UNREACHABLE


def test_a_redirect_is_not_followed(model):
    elsewhere = model.server.answer("/elsewhere", HELLO)
    model.answer(Answer(status=307, headers={"Location": elsewhere}))
    assert (find_failure(), len(model.server.received)) == (Failure.REFUSED, 1)
