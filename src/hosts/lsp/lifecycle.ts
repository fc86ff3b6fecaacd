// The protocol's library leaves it to the server to refuse what comes before `initialize` or after `shutdown`.
import { type Connection, ErrorCodes, Message, type MessageStrategy, ResponseError } from 'vscode-languageserver';

/** A strategy cannot answer, so it passes a refused request on under this name. */
const REFUSE = 'memoryStack/refuse';

export class Lifecycle implements MessageStrategy {
  private state: 'new' | 'running' | 'shutDown' = 'new';

  handleMessage<Result>(message: Message, next: (message: Message) => Result): Result | undefined {
    if (Message.isNotification(message))
      return this.state === 'running' || message.method === 'exit' ? next(message) : undefined;
    if (!Message.isRequest(message)) return next(message);
    const refusal = this.refusalOf(message.method);
    if (refusal) {
      const refused = { ...message, method: REFUSE, params: { refusal } };
      return next(refused);
    }
    if (message.method === 'shutdown') this.state = 'shutDown';
    return next(message);
  }

  /** Called once `initialize` has succeeded. After one that failed, the client may try again. */
  start(): void {
    this.state = 'running';
  }

  answerRefusals(connection: Connection): void {
    connection.onRequest(REFUSE, ({ refusal }: { refusal: ResponseError }) => refusal);
  }

  private refusalOf(method: string): ResponseError | undefined {
    if (this.state === 'shutDown') return new ResponseError(ErrorCodes.InvalidRequest, 'The server has shut down.');
    if (this.state === 'new' && method !== 'initialize')
      return new ResponseError(ErrorCodes.ServerNotInitialized, 'The first request has to be initialize.');
    if (this.state === 'running' && method === 'initialize')
      return new ResponseError(ErrorCodes.InvalidRequest, 'The server is initialised already.');
    return undefined;
  }
}
