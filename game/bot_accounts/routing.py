from game.bot_accounts.consumers import BotAccountConsumer

CONSUMERS = {r"^bot/socket/$": BotAccountConsumer}
