import socket

from celery import Celery

from batak_site.running.reconnecting import Scheduler


def test_beat_goes_on_while_the_broker_is_away(caplog):
    with socket.socket() as away:
        away.bind(("127.0.0.1", 0))
        app = Celery(broker=f"redis://127.0.0.1:{away.getsockname()[1]}", set_as_current=False)
        app.conf.update(
            beat_schedule={"sweep": {"task": "sweep", "schedule": 0}},
            task_publish_retry=False,
            broker_transport_options={"max_retries": 0},
            broker_connection_max_retries=0,
        )
        Scheduler(app).tick()
    assert "Couldn't apply scheduled task sweep" in caplog.text
