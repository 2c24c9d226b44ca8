version: v2
lint:
  use:
    - STANDARD
  # The services and their messages are named in the game's words: Analyzer, Tick, TickReply.
  except:
    - SERVICE_SUFFIX
    - RPC_REQUEST_STANDARD_NAME
    - RPC_RESPONSE_STANDARD_NAME
    - RPC_REQUEST_RESPONSE_UNIQUE
