from channels.generic.websocket import AsyncWebsocketConsumer


class Faulty(AsyncWebsocketConsumer):
    async def receive(self, text_data):
        raise ArithmeticError(text_data)


ROUTES = {r"^faulty/socket/$": Faulty}
