from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest
from kombu import Connection


def connect(folder):
    return Connection(
        "folder://localhost",
        transport="wearly_site.folder_broker:Transport",
        transport_options={"folder": str(folder)},
    )


def send(folder, payloads, *, queue="photos"):
    with connect(folder) as connection:
        producer = connection.Producer()
        for payload in payloads:
            producer.publish(payload, routing_key=queue)


def drain(folder, *, queue="photos"):
    with connect(folder) as connection, connection.SimpleQueue(queue, no_ack=True) as messages:
        while True:
            try:
                yield messages.get_nowait().payload
            except Empty:
                return


def test_messages_arrive_in_order_on_their_own_queue(tmp_path):
    send(tmp_path, [1, 2, 3])
    send(tmp_path, [4], queue="celery")

    assert list(drain(tmp_path)) == [1, 2, 3]
    assert list(drain(tmp_path, queue="celery")) == [4]
    assert not list(tmp_path.glob("*/*"))


def test_readers_racing_a_writer_get_each_message_whole_and_once(tmp_path):
    # Long messages leave a reader the most time to meet one that is half written.
    payloads = [[number, "x" * 50_000] for number in range(300)]

    def receive():
        received = []
        while not writer.done():
            received += drain(tmp_path)
        return [*received, *drain(tmp_path)]

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(send, tmp_path, payloads)
        readers = [pool.submit(receive) for _ in range(3)]

    assert sorted(payload for reader in readers for payload in reader.result()) == payloads


def test_a_damaged_message_does_not_hold_up_the_next(tmp_path):
    send(tmp_path, [1, 2])
    min(tmp_path.glob("photos/*")).write_bytes(b"")

    assert list(drain(tmp_path)) == [2]


@pytest.mark.parametrize(("acknowledged", "left"), [(True, []), (False, [1])])
def test_a_stopping_reader_returns_only_what_it_has_not_acknowledged(tmp_path, acknowledged, left):
    send(tmp_path, [1])

    with connect(tmp_path) as connection, connection.SimpleQueue("photos") as messages:
        message = messages.get_nowait()
        if acknowledged:
            message.ack()

    assert list(drain(tmp_path)) == left


def test_purging_empties_a_queue_and_counts_what_went(tmp_path):
    send(tmp_path, [1, 2])

    with connect(tmp_path) as connection:
        assert connection.default_channel.queue_purge("photos") == 2

    assert list(drain(tmp_path)) == []
